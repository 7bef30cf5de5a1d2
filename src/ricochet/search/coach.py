# TEMPORARY: the old name of `hints`.
from ricochet.search.hints import *  # noqa
