"""Import before Rasa: turns off its reporting to its makers, and its own and TensorFlow's log noise."""

import logging
import os
import warnings

import structlog

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
os.environ["RASA_MAX_CACHE_SIZE"] = "0"
os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ["SQLALCHEMY_SILENCE_UBER_WARNING"] = "1"

# Rasa's imports switch warnings back on, so they are dropped where they would be shown.
warnings.showwarning = lambda *_, **__: None
logging.disable(logging.WARNING)
structlog.configure(
    wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL), cache_logger_on_first_use=True
)
