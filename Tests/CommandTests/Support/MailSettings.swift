/// The settings with which readout logs in to `Fixtures/mail_server.py`.
func mailSettings(port: String, encryption: String = "none") -> String {
    """
    [mail]
    host = '127.0.0.1'
    port = \(port)
    encryption = '\(encryption)'
    from = 'office@example.org'
    username = 'office'
    password = 'secret'
    """
}
