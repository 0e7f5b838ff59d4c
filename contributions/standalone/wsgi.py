from django.core.wsgi import get_wsgi_application

from contributions.standalone.environment import use_standalone_settings

use_standalone_settings()

application = get_wsgi_application()
