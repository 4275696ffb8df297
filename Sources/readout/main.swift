import Glibc
import Inference
import Platform

Telemetry.turnOff()
exit(Program.run(Array(ThisProcess.arguments.dropFirst())))
