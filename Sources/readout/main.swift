import Glibc
import Platform

exit(Program.run(Array(ThisProcess.arguments.dropFirst())))
