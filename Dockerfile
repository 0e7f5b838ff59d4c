FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
# The lock file also pins the test tools. As a constraint, it installs only what the server needs.
RUN uv venv /opt/publish-gate \
    && uv pip install --python /opt/publish-gate --no-cache --compile-bytecode \
        --constraints requirements.lock ".[server,model]"

FROM python:3.13-slim
RUN useradd --system gate && install --directory --owner gate /data
COPY --from=build /opt/publish-gate /opt/publish-gate
ENV PATH=/opt/publish-gate/bin:$PATH \
    PUBLISH_GATE_DATA_DIR=/data \
    HOME=/data \
    PYTHONUNBUFFERED=1
USER gate
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["gunicorn", "contributions.standalone.wsgi", "--bind=0.0.0.0:8000", "--workers=2", "--threads=8", "--preload"]
