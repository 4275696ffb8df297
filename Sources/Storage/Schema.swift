/// Each migration is one transaction. Once released, it never changes: append another.
enum Schema {
    static let migrations = [
        [templates, meters, records, billing, bookkeeping].joined(), referenceFeatures, serviceAndOrigins,
        deviceFormats, reversibleMeters, prices, limitedTokens, buildings, tariffsAreNoOwnColumn, rejectedPhotosAge,
        settlement, sendersAndLikenesses, sightings, typedValues, sharedPhotos,
    ]

    private static let templates = """
        CREATE TABLE templates (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL UNIQUE,
            removed_at INTEGER,
            revision INTEGER NOT NULL DEFAULT 0 -- rises with each change to one of its records
        ) STRICT;
        CREATE TABLE fields (
            id INTEGER PRIMARY KEY,
            template_id INTEGER NOT NULL REFERENCES templates,
            name TEXT NOT NULL,
            UNIQUE (template_id, name)
        ) STRICT;
        CREATE TABLE template_versions (
            id INTEGER PRIMARY KEY,
            template_id INTEGER NOT NULL REFERENCES templates,
            number INTEGER NOT NULL,
            definition TEXT NOT NULL, -- the template file
            field_ids TEXT NOT NULL, -- a JSON list, in the order of its fields
            created_at INTEGER NOT NULL,
            created_by TEXT NOT NULL,
            UNIQUE (template_id, number)
        ) STRICT;
        CREATE TABLE reference_photos (sha256 TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
        CREATE TABLE version_references (
            version_id INTEGER NOT NULL REFERENCES template_versions,
            position INTEGER NOT NULL,
            sha256 TEXT NOT NULL REFERENCES reference_photos,
            PRIMARY KEY (version_id, position)
        ) STRICT;

        """

    private static let meters = """
        CREATE TABLE meters (
            id INTEGER PRIMARY KEY,
            code TEXT NOT NULL UNIQUE,
            former_codes TEXT NOT NULL, -- JSON, as are tenancies and extras
            medium TEXT,
            location TEXT,
            schedule TEXT,
            max_per_day TEXT,
            retired_on TEXT,
            tenancies TEXT NOT NULL,
            extras TEXT NOT NULL
        ) STRICT;
        CREATE TABLE devices (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            meter_id INTEGER NOT NULL REFERENCES meters,
            template_id INTEGER NOT NULL REFERENCES templates,
            serial TEXT,
            multiplier TEXT NOT NULL,
            installed_at INTEGER
        ) STRICT;

        """

    private static let records = """
        CREATE TABLE records (
            id INTEGER PRIMARY KEY,
            origin TEXT NOT NULL,
            received_at INTEGER NOT NULL,
            captured_at INTEGER NOT NULL,
            capture_offset INTEGER NOT NULL,
            capture_source TEXT NOT NULL,
            capture_is_date INTEGER NOT NULL,
            arrival_flags TEXT NOT NULL,
            sha256 TEXT UNIQUE,
            inbox_path BLOB,
            size INTEGER,
            extension TEXT,
            pruned_at INTEGER,
            newest_version_tried INTEGER NOT NULL DEFAULT 0,
            -- The rest is derived from the readings and decisions.
            taken_at INTEGER NOT NULL,
            taken_offset INTEGER NOT NULL DEFAULT 0,
            template_id INTEGER REFERENCES templates,
            meter_id INTEGER REFERENCES meters,
            meter_evidence TEXT NOT NULL DEFAULT '',
            meter_flag TEXT NOT NULL DEFAULT '',
            status TEXT NOT NULL DEFAULT 'accepted',
            open_flags TEXT NOT NULL DEFAULT '',
            trusted_values TEXT NOT NULL DEFAULT '{}' -- JSON, by field id
        ) STRICT;
        CREATE INDEX records_by_time ON records (taken_at);
        CREATE INDEX records_by_capture ON records (captured_at, meter_id);
        CREATE INDEX records_by_status ON records (status, taken_at);
        CREATE INDEX records_by_template ON records (template_id, taken_at);
        CREATE INDEX records_by_meter ON records (meter_id, taken_at) WHERE meter_id IS NOT NULL;
        CREATE INDEX records_by_flagged_meter ON records (meter_id, taken_at) WHERE status = 'flagged';
        CREATE INDEX records_by_path ON records (inbox_path) WHERE inbox_path IS NOT NULL;
        CREATE INDEX records_to_prune ON records (taken_at)
            WHERE status = 'accepted' AND sha256 IS NOT NULL AND pruned_at IS NULL;
        CREATE TABLE readings (
            id INTEGER PRIMARY KEY,
            record_id INTEGER NOT NULL REFERENCES records,
            version_id INTEGER REFERENCES template_versions,
            read_at INTEGER NOT NULL,
            result TEXT NOT NULL, -- JSON, as are labels
            labels TEXT NOT NULL
        ) STRICT;
        CREATE INDEX readings_by_record ON readings (record_id);
        CREATE TABLE decisions (
            id INTEGER PRIMARY KEY,
            record_id INTEGER NOT NULL REFERENCES records,
            decided_at INTEGER NOT NULL,
            decided_by TEXT NOT NULL,
            note TEXT,
            action TEXT NOT NULL,
            subject TEXT NOT NULL,
            field_id INTEGER REFERENCES fields,
            old TEXT,
            new TEXT,
            target_id INTEGER,
            time TEXT
        ) STRICT;
        CREATE INDEX decisions_by_record ON decisions (record_id);
        CREATE TABLE counter_readings ( -- derived
            record_id INTEGER NOT NULL REFERENCES records,
            field_id INTEGER NOT NULL REFERENCES fields,
            owner INTEGER NOT NULL, -- a device's id, or minus the id of a template without meters
            earliest INTEGER NOT NULL,
            latest INTEGER NOT NULL,
            value TEXT NOT NULL,
            standing TEXT NOT NULL,
            options TEXT,
            modulus TEXT,
            choice TEXT,
            flags TEXT NOT NULL DEFAULT '',
            trusted INTEGER NOT NULL DEFAULT 0,
            turn INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (record_id, field_id)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX counter_readings_by_time ON counter_readings (owner, field_id, earliest, trusted);
        CREATE INDEX counter_turns ON counter_readings (owner, field_id, earliest) WHERE turn;
        CREATE TABLE duplicates (
            record_id INTEGER NOT NULL REFERENCES records,
            inbox_path BLOB NOT NULL,
            received_at INTEGER NOT NULL,
            PRIMARY KEY (record_id, inbox_path)
        ) STRICT;
        \(appendOnly("readings"))
        \(appendOnly("decisions"))

        """

    private static let billing = """
        CREATE TABLE periods (
            id INTEGER PRIMARY KEY,
            first_day INTEGER NOT NULL, -- days since 1970, as is end_day
            end_day INTEGER NOT NULL,
            interpolated INTEGER NOT NULL,
            closed_at INTEGER NOT NULL,
            closed_by TEXT NOT NULL,
            meter_rows TEXT NOT NULL, -- JSON, as are account_rows
            account_rows TEXT NOT NULL
        ) STRICT;
        CREATE TABLE period_records (
            record_id INTEGER NOT NULL REFERENCES records,
            period_id INTEGER NOT NULL REFERENCES periods ON DELETE CASCADE,
            PRIMARY KEY (record_id, period_id)
        ) STRICT, WITHOUT ROWID;

        """

    private static let bookkeeping = """
        CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
        CREATE TABLE tokens (
            name TEXT PRIMARY KEY,
            access TEXT NOT NULL,
            created_at INTEGER NOT NULL,
            created_by TEXT NOT NULL,
            sha256 TEXT NOT NULL UNIQUE
        ) STRICT;
        CREATE TABLE kept_files (inbox_path BLOB PRIMARY KEY, stamp TEXT NOT NULL) STRICT, WITHOUT ROWID;
        CREATE TABLE unannounced_flags (record_id INTEGER PRIMARY KEY REFERENCES records) STRICT
        """

    private static let referenceFeatures = """
        CREATE TABLE reference_features ( -- derived
            version_id INTEGER NOT NULL REFERENCES template_versions,
            position INTEGER NOT NULL,
            format INTEGER NOT NULL,
            bytes BLOB NOT NULL,
            PRIMARY KEY (version_id, position)
        ) STRICT
        """

    private static let serviceAndOrigins = """
        ALTER TABLE meters ADD COLUMN tolerance TEXT;
        ALTER TABLE meters ADD COLUMN added_on TEXT;
        ALTER TABLE meters ADD COLUMN added_later INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX devices_by_meter ON devices (meter_id);
        ALTER TABLE counter_readings ADD COLUMN has_wheels INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE counter_readings ADD COLUMN scale INTEGER NOT NULL DEFAULT 0;
        CREATE TABLE provenances ( -- shared by the many readings that the same models and reference made
            id INTEGER PRIMARY KEY,
            models TEXT NOT NULL, -- a JSON list of their ids
            reference TEXT NOT NULL, -- the SHA-256 of the reference photo, or '' if none matched
            UNIQUE (models, reference)
        ) STRICT;
        ALTER TABLE readings ADD COLUMN provenance_id INTEGER REFERENCES provenances;
        CREATE TABLE imported_rows (
            subject INTEGER NOT NULL, -- a meter's id, or minus the id of a template without meters
            clock_time INTEGER NOT NULL, -- as it was written, in seconds since 1970
            record_id INTEGER NOT NULL REFERENCES records,
            instant INTEGER NOT NULL,
            has_offset INTEGER NOT NULL,
            wording TEXT, -- the row's date and values, if the date can be read in several orders
            PRIMARY KEY (subject, clock_time, record_id)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX imported_rows_by_wording ON imported_rows (subject, wording) WHERE wording IS NOT NULL;
        INSERT INTO imported_rows
        SELECT coalesce(
                (SELECT target_id FROM decisions WHERE record_id = records.id AND action = 'enter' AND subject = 'meter'
                    ORDER BY id LIMIT 1),
                (SELECT -template_id FROM template_versions WHERE id = (SELECT target_id FROM decisions
                    WHERE record_id = records.id AND subject = 'template' ORDER BY id LIMIT 1))),
            captured_at + capture_offset, id, captured_at, 0, NULL
        FROM records WHERE origin = 'imported'
        """

    private static let deviceFormats = """
        ALTER TABLE devices ADD COLUMN stated_format TEXT; -- JSON, as is learnt_format
        ALTER TABLE devices ADD COLUMN learnt_format TEXT
        """

    private static let reversibleMeters = "ALTER TABLE meters ADD COLUMN reversible INTEGER NOT NULL DEFAULT 0"

    private static let prices = """
        ALTER TABLE meters ADD COLUMN terms TEXT; -- JSON, as are the prices, details, items and statements below
        ALTER TABLE periods ADD COLUMN prices TEXT;
        CREATE TABLE accounts (key TEXT PRIMARY KEY, details TEXT NOT NULL) STRICT, WITHOUT ROWID;
        CREATE TABLE tariff_items (id INTEGER PRIMARY KEY, item TEXT NOT NULL) STRICT;
        CREATE TABLE statements (
            account_key TEXT NOT NULL,
            period_id INTEGER NOT NULL REFERENCES periods ON DELETE CASCADE,
            statement TEXT NOT NULL,
            PRIMARY KEY (account_key, period_id)
        ) STRICT;
        CREATE INDEX estimates ON records (meter_id, taken_at) WHERE origin = 'estimated'
        """

    private static let limitedTokens = """
        ALTER TABLE tokens ADD COLUMN account TEXT; -- last_day, below, is in days since 1970
        ALTER TABLE tokens ADD COLUMN last_day INTEGER
        """

    /// A meter's tariff had a copy among the user's own columns.
    private static let tariffsAreNoOwnColumn = """
        UPDATE meters SET extras = (
            SELECT json_group_array(json(own.value)) FROM json_each(extras) AS own
            WHERE lower(own.value ->> 'name') != 'tariff' OR own.value ->> 'value' NOT IN (
                SELECT tariff.value ->> 'name' FROM json_each(terms, '$.tariffs') AS tariff))
        WHERE terms IS NOT NULL;
        DELETE FROM state WHERE key = 'pruned-photos-are-gone'
        """

    private static let rejectedPhotosAge = """
        DROP INDEX records_to_prune;
        CREATE INDEX records_to_prune ON records (taken_at)
            WHERE status IN ('accepted', 'rejected') AND sha256 IS NOT NULL AND pruned_at IS NULL
        """

    private static let typedValues = "ALTER TABLE records ADD COLUMN typed_value TEXT"

    private static func appendOnly(_ table: String) -> String {
        ["UPDATE", "DELETE"].map {
            """
            CREATE TRIGGER \(table)_refuse_\($0.lowercased()) BEFORE \($0) ON \(table)
            BEGIN SELECT RAISE(ABORT, '\(table) are never changed or removed'); END;
            """
        }.joined()
    }
}
