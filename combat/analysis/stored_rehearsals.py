"""The readers of a rehearsal's JSON columns."""

from msgspec.json import Decoder

from combat.analysis.lineup import RehearsalSetup
from rules.rehearsal.findings import Findings
from rules.rehearsal.run import Progress
from rules.rehearsal.stage import Stage

read_setup = Decoder(RehearsalSetup).decode
read_stage = Decoder(Stage).decode
read_progress = Decoder(Progress).decode
read_findings = Decoder(Findings | None).decode
