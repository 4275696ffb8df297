/// Something failed, and has already been reported.
struct ReportedFailure: Error {}
