# This repository maps its own sample application.
source: tests/sample
