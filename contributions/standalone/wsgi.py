import gc
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from contributions.standalone.environment import use_standalone_settings
from contributions.warm_up import warm_up

use_standalone_settings()

application = get_wsgi_application()

# Or the first request would pay for these.
import_module(settings.ROOT_URLCONF)
warm_up()
# What is loaded by now stays, so no request need wait while the collector looks through it.
gc.freeze()
