import pytest

from tests.streets.places.atlas import Atlas


@pytest.fixture
def atlas(tmp_path):
    return Atlas(tmp_path)
