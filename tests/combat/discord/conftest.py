from tests.accounts.notices.conftest import channel  # noqa: F401 - so that no test here can reach Discord
from tests.combat.automation.conftest import clock  # noqa: F401
from tests.combat.automation.notices.conftest import told  # noqa: F401
