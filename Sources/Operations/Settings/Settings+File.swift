import Platform
import ReadoutCore

extension Settings {
    static let fileName: FilePath = "readout.toml"
    private static let maximumFileBytes = 64_000

    /// The defaults, changed by the home's `readout.toml` if it has one.
    public init(home: FilePath) throws {
        self.init()
        let path = home / Self.fileName
        if try path.status() != nil {
            try Refusal.at("\(path)") {
                let bytes = try path.read(limit: Self.maximumFileBytes)
                guard bytes.count <= Self.maximumFileBytes else { throw Refusal(cause: "settings-too-large") }
                try read(KeyReader(toml: String(file: bytes)), home: home)
            }
        }
        for (_, folder) in Self.folderKeys { folders[keyPath: folder] = home / folders[keyPath: folder] }
    }

    private static var folderKeys: KeyValuePairs<String, WritableKeyPath<Folders, FilePath>> {
        ["inbox": \.inbox, "archive": \.archive, "failed": \.failed, "exports": \.exports, "models": \.models]
    }

    private mutating func read(_ file: KeyReader, home: FilePath) throws {
        try file.allow(keys: [
            "timezone", "folders", "intake", "reading", "history", "usage", "export", "retention", "reminders", "hooks",
            "mqtt", "web", "billing", "mail",
        ])
        func section(_ name: String, _ keys: String...) throws -> KeyReader {
            let reader = file[name] ?? KeyReader([:], path: name)
            try reader.allow(keys: keys)
            return reader
        }
        zone = try file["timezone"]?.parsed(Zone.init(named:)) ?? zone
        try readFolders(section("folders", "inbox", "archive", "failed", "exports", "models"), home: home)
        try intake.read(
            section(
                "intake", "workers", "keep_files", "settle_seconds", "rescan_seconds", "photo_timeout_seconds",
                "stop_seconds", "flag_modification_time"))

        let reading = try section("reading", "minimum_confidence", "language")
        minimumConfidence = try reading["minimum_confidence"]?.double(in: 0...1) ?? minimumConfidence
        language = try reading["language"]?.parsed(Self.plainText) ?? language
        jumpFactor = try section("history", "jump_factor")["jump_factor"]?.double(in: 1.5...1000) ?? jumpFactor

        let usage = try section("usage", "window_days", "change_window_days")
        usageWindowDays = try usage["window_days"]?.integer(in: 1...3660) ?? usageWindowDays
        changeWindowDays = try usage["change_window_days"]?.integer(in: 0...3660) ?? changeWindowDays

        try billing.read(
            section(
                "billing", "sender", "note", "currency", "decimals", "language", "difference_percent",
                "least_correction", "iban", "bic", "payee", "payment_days"))
        let mailing = try section("mail", "host", "port", "encryption", "from", "username", "password", "ca_file")
        if case .object(let keys) = mailing.value, !keys.isEmpty { mail = try MailServer(mailing) }

        let retention = try section("retention", "photo_days", "failed_days")
        photoDays = try retention["photo_days"]?.integer(in: 1...36500)
        failedDays = try retention["failed_days"]?.integer(in: 1...36500)

        let exporting = try section("export", "interval_seconds", "dialect", "meter_columns", "shifts")
        export.shifts = try exporting["shifts"]?.choice()
        export.intervalSeconds = try exporting["interval_seconds"]?.double(in: 1...604_800) ?? export.intervalSeconds
        export.dialect = try exporting["dialect"]?.choice() ?? export.dialect
        export.hasMeterColumns = try exporting["meter_columns"]?.bool() ?? false

        let reminders = try section("reminders", "hour", "high_use_factor", "zero_use_days", "calibration_days")
        calibrationDays = try reminders["calibration_days"]?.integer(in: 0...3660) ?? calibrationDays
        reminderHour = try reminders["hour"]?.integer(in: 0...23) ?? reminderHour
        useWatch.highUseFactor = try reminders["high_use_factor"]?.double(in: 1.1...1000) ?? useWatch.highUseFactor
        useWatch.zeroUseDays = try reminders["zero_use_days"]?.integer(in: 1...366) ?? useWatch.zeroUseDays

        try hooks.read(section("hooks", "export", "flag", "reminder", "timeout_seconds"))
        web = try Web(section("web", "listen", "hosts", "idle_seconds", "link"))
        let broker = try section(
            "mqtt", "host", "port", "username", "password", "ca_file", "topic_prefix", "discovery_prefix")
        if case .object(let keys) = broker.value, !keys.isEmpty { mqtt = try MQTT(broker) }
    }

    /// What readout writes must not come back as input, nor may the inbox be emptied out of its own folders.
    private mutating func readFolders(_ section: KeyReader, home: FilePath) throws {
        for (key, folder) in Self.folderKeys {
            if let text = try section[key]?.parsed(Self.plainText) {
                guard !text.hasPrefix("~") else { throw try section.required(key).refusal(cause: "path-with-tilde") }
                folders[keyPath: folder] = FilePath(text)
            }
        }
        let inbox = (home / folders.inbox).resolved
        if home.resolved.isInside(inbox) { throw (section["inbox"] ?? section).refusal(cause: "inbox-contains-home") }
        for (key, folder) in Self.folderKeys.dropFirst()
        where (home / folders[keyPath: folder]).resolved.isInside(inbox) {
            throw (section[key] ?? section["inbox"] ?? section).refusal(cause: "folder-in-inbox", ["folder": key])
        }
    }

    fileprivate static func plainText(_ text: String) throws -> String {
        guard !text.isEmpty, text == text.printable else { throw Refusal(cause: "not-one-line") }
        return text
    }
}

extension Settings.Intake {
    fileprivate mutating func read(_ section: KeyReader) throws {
        workers = try section["workers"]?.integer(in: 1...64) ?? workers
        keepsFiles = try section["keep_files"]?.bool() ?? keepsFiles
        settleSeconds = try section["settle_seconds"]?.double(in: 0.1...3600) ?? settleSeconds
        rescanSeconds = try section["rescan_seconds"]?.double(in: 0.1...86400) ?? rescanSeconds
        photoTimeoutSeconds = try section["photo_timeout_seconds"]?.double(in: 1...3600) ?? photoTimeoutSeconds
        stopSeconds = try section["stop_seconds"]?.integer(in: 1...3600) ?? stopSeconds
        flagsModificationTime = try section["flag_modification_time"]?.bool() ?? flagsModificationTime
    }
}

extension Settings.Billing {
    fileprivate mutating func read(_ section: KeyReader) throws {
        letterhead = try Letterhead(section)
        differencePercent = try section["difference_percent"]?.integer(in: 0...100) ?? differencePercent
        if let key = section["least_correction"] {
            leastCorrection = try key.decimal()
            guard leastCorrection >= .zero else { throw key.refusal(cause: "negative") }
        }
    }
}

extension Settings.Hooks {
    fileprivate mutating func read(_ section: KeyReader) throws {
        timeoutSeconds = try section["timeout_seconds"]?.integer(in: 1...3600) ?? timeoutSeconds
        for hook in Hook.allCases {
            guard let entry = section[hook.rawValue] else { continue }
            guard case .array = entry.value else {
                throw entry.refusal(cause: "not-a-command")
            }
            commands[hook] = try entry.list(count: 1...100).map { try $0.string() }
        }
    }
}

extension Settings.MQTT {
    fileprivate init(_ section: KeyReader) throws {
        func topic(_ text: String) throws -> String {
            guard !text.contains(where: "+#".contains), !text.hasSuffix("/") else {
                throw Refusal(cause: "wrong-topic")
            }
            return try Settings.plainText(text)
        }
        host = try section.required("host").parsed(Settings.plainText)
        certificateAuthority = try section["ca_file"]?.parsed(Settings.plainText)
        port = try section["port"]?.integer(in: 1...65535) ?? (certificateAuthority == nil ? 1883 : 8883)
        password = try section["password"]?.string()
        username = try (password == nil ? section["username"] : section.required("username"))?.parsed(
            Settings.plainText)
        topicPrefix = try section["topic_prefix"]?.parsed(topic) ?? "readout"
        discoveryPrefix = try section["discovery_prefix"]?.parsed(topic) ?? "homeassistant"
    }
}
