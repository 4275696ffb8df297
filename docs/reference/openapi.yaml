openapi: "3.1.0"
info:
  title: readout
  version: "0.3.0"
  description: |
    The routes behind readout's web page. web.md, beside this file, says how to turn them on, and gives their limits.

    The role in a route's `security` is the kind of token that may use it. A tenant's token (`account`) sees only its
    own account. `to` is always the day after the last. Later releases may add keys to answers.
servers: [{url: "http://127.0.0.1:8080"}]
security: [{token: [full]}]

paths:

  /api/session:
    get:
      operationId: getSession
      tags: [Access]
      summary: Tell whose token this is
      security: [{token: [full]}, {token: [upload]}, {token: [account]}]
      responses:
        "200": {description: The answer, content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: signIn
      tags: [Access]
      summary: Set the page's cookie
      description: >-
        The cookie `readout` then stands in for the token. A change that only the cookie signs needs a header
        `X-Readout`.
      security: [{token: [full]}, {token: [upload]}, {token: [account]}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: signOut
      tags: [Access]
      summary: Clear the page's cookie
      security: [{token: [full]}, {token: [upload]}, {token: [account]}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/tokens:
    get:
      operationId: listTokens
      tags: [Access]
      summary: List the tokens
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties:
                  tokens: {type: array, items: {$ref: "#/components/schemas/Token"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: addToken
      tags: [Access]
      summary: Make a token
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, access]
              properties:
                name: {type: string}
                access: {$ref: "#/components/schemas/Access"}
                account: {type: string}
                until: {$ref: "#/components/schemas/Day"}
              additionalProperties: false
      responses:
        "201":
          description: Made
          content:
            application/json:
              schema:
                type: object
                allOf: [{$ref: "#/components/schemas/Token"}]
                required: [token, link, qr]
                properties:
                  token: {type: string, description: Shown only now}
                  link: {type: string, description: Signs a browser in}
                  qr: {type: array, items: {type: string}, description: "The link's QR code, as rows of 0 and 1"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: revokeToken
      tags: [Access]
      summary: Revoke a token
      parameters: [{name: name, in: query, required: true, schema: {type: string}}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/round:
    get:
      operationId: getRound
      tags: [Round]
      summary: List the meters, and how far each has come
      security: [{token: [full]}, {token: [upload]}, {token: [account]}]
      parameters: [{name: key, in: query, description: Only this meter, schema: {type: string}}]
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [meters]
                properties:
                  meters: {type: array, items: {$ref: "#/components/schemas/Stop"}}
        default: {$ref: "#/components/responses/Error"}

  /api/photos:
    post:
      operationId: uploadPhoto
      tags: [Round]
      summary: Hand in a photo
      security: [{token: [full]}, {token: [upload]}, {token: [account]}]
      parameters:
        - name: meter
          in: query
          description: The meter's id. If the photo names another meter, the record is flagged
          schema: {type: string}
        - {name: name, in: query, description: The file's name, schema: {type: string}}
        - name: taken_at
          in: query
          description: ISO 8601 or `now`. It overrides a time in the name, but not one in the photo
          schema: {type: string}
        - {name: modified_at, in: query, description: Used if nothing else gives a time, schema: {type: string}}
        - {name: value, in: query, description: What the sender read on the meter, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/octet-stream: {}
          multipart/form-data:
            schema:
              type: object
              description: One file, under any name, and any of the parameters.
              required: [photo]
              properties:
                meter: {type: string}
                name: {type: string}
                taken_at: {type: string}
                modified_at: {type: string}
                value: {type: string}
                photo: {type: string, contentMediaType: application/octet-stream}
      responses:
        "201":
          description: The photo is safely stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Upload"}}}
        "200":
          description: readout had this file already
          content: {application/json: {schema: {$ref: "#/components/schemas/Upload"}}}
        default: {$ref: "#/components/responses/Error"}

  /api/readings:
    post:
      operationId: addReading
      tags: [Round]
      summary: Type in a reading
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [meter, values]
              properties:
                meter: {type: string}
                values: {$ref: "#/components/schemas/Values"}
                time: {type: string, description: Now by default}
                estimate: {type: boolean}
                note: {type: string}
              additionalProperties: false
      responses:
        "201": {description: Stored, content: {application/json: {schema: {$ref: "#/components/schemas/Record"}}}}
        "200":
          description: The same entry, with this `time`, was stored before
          content: {application/json: {schema: {$ref: "#/components/schemas/Record"}}}
        default: {$ref: "#/components/responses/Error"}

  /api/meters/{key}/missed:
    parameters: [{$ref: "#/components/parameters/key"}]
    post:
      operationId: noteMissedVisit
      tags: [Round]
      summary: Note that nobody was home
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                time: {type: string}
                note: {type: string}
              additionalProperties: false
      responses:
        "201": {description: Noted, content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/records:
    get:
      operationId: listRecords
      tags: [Records]
      summary: List records
      parameters:
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 2147483647, default: 0}}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [records, total]
                properties:
                  records: {type: array, items: {$ref: "#/components/schemas/StampedRecord"}}
                  total: {type: integer}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}:
    parameters: [{$ref: "#/components/parameters/record"}]
    get:
      operationId: getRecord
      tags: [Records]
      summary: Give all that is needed to review a record
      parameters: [{name: field, in: query, description: Ask about this field, schema: {type: string}}]
      responses:
        "200":
          description: The answer
          content: {application/json: {schema: {$ref: "#/components/schemas/RecordDetails"}}}
        default: {$ref: "#/components/responses/Error"}

  /api/sample:
    get:
      operationId: drawSample
      tags: [Records]
      summary: Draw accepted records for a spot check
      parameters:
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {name: count, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 10}}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [records]
                properties:
                  records: {type: array, items: {type: integer}}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}/photo:
    parameters: [{$ref: "#/components/parameters/record"}]
    get:
      operationId: getPhoto
      tags: [Records]
      summary: Give the photo with its fields outlined
      parameters: [{name: side, in: query, schema: {type: integer, minimum: 16, maximum: 4096, default: 1600}}]
      responses:
        "200": {description: The file, content: {image/jpeg: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}/crop:
    parameters: [{$ref: "#/components/parameters/record"}]
    get:
      operationId: getCrop
      tags: [Records]
      summary: Give a close-up of a field
      security: [{token: [full]}, {token: [account]}]
      parameters:
        - {$ref: "#/components/parameters/field"}
        - {name: width, in: query, schema: {type: integer, minimum: 16, maximum: 1200, default: 1200}}
      responses:
        "200": {description: The file, content: {image/jpeg: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}/original:
    parameters: [{$ref: "#/components/parameters/record"}]
    get:
      operationId: getOriginal
      tags: [Records]
      summary: Give the file as it came
      responses:
        "200": {description: The file, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}/decisions:
    parameters: [{$ref: "#/components/parameters/record"}]
    post:
      operationId: decide
      tags: [Records]
      summary: Accept, correct or reject a record
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: "#/components/schemas/Decision"}]
              required: [stamp]
              properties:
                stamp:
                  type: string
                  description: The record's. If it has changed since, the answer is the error `changed`
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Outcome"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}/undo:
    parameters: [{$ref: "#/components/parameters/record"}]
    post:
      operationId: undo
      tags: [Records]
      summary: Take a decision back
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Undo"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Outcome"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}/reference:
    parameters: [{$ref: "#/components/parameters/record"}]
    post:
      operationId: addReference
      tags: [Records]
      summary: Add the photo to its template
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                allOf: [{$ref: "#/components/schemas/TemplateOverview"}]
                required: [settled]
                properties:
                  settled: {type: integer, description: Flagged photos that this has settled within 15 seconds}
        default: {$ref: "#/components/responses/Error"}

  /api/meters:
    get:
      operationId: listMeters
      tags: [Meters]
      summary: List the meters
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [meters]
                properties:
                  meters:
                    type: array
                    items:
                      type: object
                      allOf: [{$ref: "#/components/schemas/Series"}]
                      required: [latest, flagged, account, tariff, building, flat]
                      properties:
                        latest: {anyOf: [{$ref: "#/components/schemas/Record"}, {type: "null"}]}
                        flagged: {type: integer}
                        account: {type: [string, "null"]}
                        tariff: {type: [string, "null"]}
                        building: {type: [string, "null"]}
                        flat: {type: [string, "null"]}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: addMeter
      tags: [Meters]
      summary: Register a meter
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: {type: string}
                details: {$ref: "#/components/schemas/MeterDetails"}
              additionalProperties: false
      responses:
        "201": {description: Made, content: {application/json: {schema: {$ref: "#/components/schemas/KeyedMeter"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/meters/{key}:
    parameters: [{$ref: "#/components/parameters/key"}]
    get:
      operationId: getMeter
      tags: [Meters]
      summary: Give a meter's details and chart
      parameters:
        - {$ref: "#/components/parameters/field"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                allOf: [{$ref: "#/components/schemas/Series"}]
                required: [fields, field, total, details, points]
                properties:
                  fields: {type: array, items: {$ref: "#/components/schemas/Field"}}
                  field: {type: [string, "null"], description: The one in the chart}
                  total: {type: integer}
                  details: {anyOf: [{$ref: "#/components/schemas/Meter"}, {type: "null"}]}
                  points:
                    type: array
                    items:
                      type: object
                      required: [record, taken_at, local_time, value, status, estimated]
                      properties:
                        record: {type: integer}
                        taken_at: {$ref: "#/components/schemas/Time"}
                        local_time: {$ref: "#/components/schemas/Time"}
                        value: {type: [string, "null"]}
                        status: {$ref: "#/components/schemas/Status"}
                        estimated: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: editMeter
      tags: [Meters]
      summary: Change or rename a meter
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                id: {type: string}
                details: {$ref: "#/components/schemas/MeterDetails"}
              additionalProperties: false
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/KeyedMeter"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/meters/{key}/replacement:
    parameters: [{$ref: "#/components/parameters/key"}]
    post:
      operationId: replaceDevice
      tags: [Meters]
      summary: Put a new device in a meter's place
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                closing: {$ref: "#/components/schemas/Values"}
                opening: {$ref: "#/components/schemas/Values"}
                time: {type: string}
                details: {$ref: "#/components/schemas/MeterDetails", description: Of the new device}
                note: {type: string}
              additionalProperties: false
      responses:
        "201":
          description: Stored
          content:
            application/json:
              schema:
                type: object
                required: [records]
                properties:
                  records: {type: array, items: {$ref: "#/components/schemas/Record"}}
        "200":
          description: The same entry, with this `time`, was stored before
          content:
            application/json:
              schema:
                type: object
                required: [records]
                properties:
                  records: {type: array, items: {$ref: "#/components/schemas/Record"}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: undoReplacement
      tags: [Meters]
      summary: Take back the last replacement
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/KeyedMeter"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/meters/{key}/acknowledgement:
    parameters: [{$ref: "#/components/parameters/key"}]
    post:
      operationId: acknowledgeAlarms
      tags: [Meters]
      summary: Silence a meter's alarms
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [alarms]
                properties:
                  alarms: {type: array, items: {$ref: "#/components/schemas/Reminder"}}
        default: {$ref: "#/components/responses/Error"}

  /api/meters/{key}/service:
    parameters: [{$ref: "#/components/parameters/key"}]
    post:
      operationId: noteService
      tags: [Meters]
      summary: Note that a machine has had its service
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                field: {type: string}
                time: {type: string}
              additionalProperties: false
      responses:
        "201":
          description: Noted
          content:
            application/json:
              schema:
                type: object
                required: [fields]
                properties:
                  fields: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}

  /api/overview:
    get:
      operationId: getOverview
      tags: [Meters]
      summary: Tell what needs attention
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required:
                  [meters, done, overdue, nobody_home, records, flagged, failed, backlog, troubles, tariffs, billed,
                  has_sender, closed_until, news, unpriced, quality]
                properties:
                  meters: {type: integer}
                  done: {type: integer}
                  overdue: {type: integer}
                  nobody_home: {type: integer}
                  records: {type: integer}
                  flagged: {type: integer}
                  failed: {type: integer, description: Files that could not be read}
                  backlog: {type: integer, description: Files that wait}
                  troubles: {type: array, items: {type: string}}
                  tariffs: {type: integer}
                  billed: {type: integer, description: Meters that have an account}
                  has_sender: {type: boolean}
                  closed_until: {$ref: "#/components/schemas/DayOrNull"}
                  news:
                    type: array
                    items:
                      type: object
                      allOf: [{$ref: "#/components/schemas/Reminder"}]
                      required: [key]
                      properties:
                        key: {type: [string, "null"]}
                  unpriced:
                    type: array
                    items:
                      type: object
                      required: [key, meter, tariff]
                      properties:
                        key: {type: string}
                        meter: {type: string}
                        tariff: {type: [string, "null"]}
                  quality:
                    type: object
                    allOf: [{$ref: "#/components/schemas/Tally"}]
                    required: [meters]
                    properties:
                      meters:
                        type: array
                        items:
                          type: object
                          allOf: [{$ref: "#/components/schemas/Tally"}]
                          required: [key, meter, template, worth_teaching]
                          properties:
                            key: {type: string}
                            meter: {type: [string, "null"]}
                            template: {type: [string, "null"]}
                            worth_teaching: {type: boolean}
        default: {$ref: "#/components/responses/Error"}

  /api/metrics:
    get:
      operationId: getMetrics
      tags: [Meters]
      summary: Give counts for Prometheus
      responses:
        "200": {description: The file, content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/imports/{kind}:
    parameters:
      - name: kind
        in: path
        required: true
        schema: {type: string, enum: [meters, readings, flats, accounts, tariffs, costs, payments]}
    post:
      operationId: importList
      tags: [Meters]
      summary: Import a workbook or CSV file
      description: imports.md explains the options.
      parameters:
        - {$ref: "#/components/parameters/meter"}
        - {name: dry_run, in: query, schema: {type: boolean}}
        - {name: encoding, in: query, schema: {type: string}}
        - {name: sheet, in: query, schema: {type: string}}
        - {name: sensor, in: query, schema: {type: string}}
        - {name: date_order, in: query, schema: {type: string, enum: [dmy, mdy, ymd]}}
        - {name: decimal_mark, in: query, schema: {type: string, enum: [point, comma]}}
        - name: columns
          in: query
          description: A JSON object that gives each column its heading
          schema: {type: string}
        - {name: leave_out, in: query, description: A JSON list of headings, schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required:
                  [added, changed, unchanged, skipped, readings, accounts, flagged, warnings, billed, change_count,
                  columns, changes]
                properties:
                  added: {type: integer}
                  changed: {type: integer}
                  unchanged: {type: integer}
                  skipped: {type: integer}
                  readings: {type: integer, description: What a list of meters has added besides}
                  accounts: {type: integer, description: What a list of meters has added besides}
                  flagged: {type: integer}
                  warnings: {type: array, items: {type: string}}
                  warning_phrases: {type: array, items: {$ref: "#/components/schemas/Phrase"}}
                  billed: {type: array, items: {$ref: "#/components/schemas/BilledChange"}}
                  change_count: {type: integer}
                  columns:
                    type: array
                    items:
                      type: object
                      required: [heading, use]
                      properties:
                        heading: {type: string}
                        use: {type: string}
                  changes:
                    type: array
                    items:
                      type: object
                      required: [kind, name, is_new, details]
                      properties:
                        kind: {type: string}
                        name: {type: string}
                        is_new: {type: boolean}
                        details:
                          type: array
                          items:
                            type: object
                            required: [name, old, new]
                            properties:
                              name: {type: string}
                              old: {type: [string, "null"]}
                              new: {type: [string, "null"]}
                    description: The first 200 of a dry run.
        default: {$ref: "#/components/responses/Error"}

  /api/usage:
    get:
      operationId: getUsage
      tags: [Usage]
      summary: Work out what each meter has used
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/by"}
        - {$ref: "#/components/parameters/interpolate"}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [usage]
                properties:
                  usage: {type: array, items: {$ref: "#/components/schemas/UsageRow"}}
        default: {$ref: "#/components/responses/Error"}

  /api/usage.csv:
    get:
      operationId: getUsageCSV
      tags: [Usage]
      summary: Give the usage as CSV
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/by"}
        - {$ref: "#/components/parameters/interpolate"}
        - {$ref: "#/components/parameters/dialect"}
      responses:
        "200": {description: The file, content: {text/csv: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/usage.xlsx:
    get:
      operationId: getUsageWorkbook
      tags: [Usage]
      summary: Give the usage as a workbook
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/by"}
        - {$ref: "#/components/parameters/interpolate"}
        - {name: totals, in: query, description: Each account's totals, schema: {type: boolean}}
      responses:
        "200": {description: The file, content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/totals:
    get:
      operationId: getTotals
      tags: [Usage]
      summary: Add up each account's usage
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/by"}
        - {$ref: "#/components/parameters/interpolate"}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [totals]
                properties:
                  totals:
                    type: array
                    items:
                      type: object
                      required:
                        [account, medium, tariff, field, usage, adjustment, unit, reason, from, to, meters, notes,
                        interpolated, estimated, flagged_records]
                      properties:
                        account: {type: [string, "null"]}
                        medium: {type: [string, "null"]}
                        tariff: {type: [string, "null"]}
                        field: {type: [string, "null"]}
                        usage: {$ref: "#/components/schemas/DecimalOrNull"}
                        adjustment: {$ref: "#/components/schemas/DecimalOrNull"}
                        unit: {type: [string, "null"]}
                        reason: {type: [string, "null"]}
                        from: {$ref: "#/components/schemas/DayOrTime"}
                        to: {$ref: "#/components/schemas/DayOrTime"}
                        meters: {type: array, items: {type: string}}
                        notes: {type: array, items: {type: string}}
                        interpolated: {type: boolean}
                        estimated: {type: boolean}
                        flagged_records: {type: array, items: {type: integer}}
        default: {$ref: "#/components/responses/Error"}

  /api/values:
    get:
      operationId: getValues
      tags: [Usage]
      summary: Sum up the numbers that are no counters
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/by"}
        - {$ref: "#/components/parameters/interpolate"}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [values]
                properties:
                  values: {type: array, items: {$ref: "#/components/schemas/ValueRow"}}
        default: {$ref: "#/components/responses/Error"}

  /api/months:
    get:
      operationId: getMonths
      tags: [Usage]
      summary: Give an account's use by month
      security: [{token: [full]}, {token: [account]}]
      parameters:
        - {name: account, in: query, description: Needed unless the token is a tenant's, schema: {type: string}}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [months]
                properties:
                  months:
                    type: array
                    items:
                      type: object
                      required: [meter, field, from, to, usage, unit]
                      properties:
                        meter: {type: [string, "null"]}
                        field: {type: [string, "null"]}
                        from: {$ref: "#/components/schemas/Day"}
                        to: {$ref: "#/components/schemas/Day"}
                        usage: {$ref: "#/components/schemas/DecimalOrNull"}
                        unit: {type: [string, "null"]}
        default: {$ref: "#/components/responses/Error"}

  /api/shifts:
    get:
      operationId: getShifts
      tags: [Usage]
      summary: Report what each machine did in each shift
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [machines]
                properties:
                  machines:
                    type: array
                    items:
                      type: object
                      required: [key, meter, location, shifts, counters, values]
                      properties:
                        key: {type: string}
                        meter: {type: string}
                        location: {type: [string, "null"]}
                        shifts:
                          type: array
                          items:
                            type: object
                            required: [from, to, flagged]
                            properties:
                              from: {$ref: "#/components/schemas/Time"}
                              to: {$ref: "#/components/schemas/Time"}
                              flagged: {type: integer}
                        counters:
                          type: array
                          items:
                            type: object
                            required: [field, unit, total, missing, rows]
                            properties:
                              field: {type: string}
                              unit: {type: [string, "null"]}
                              total: {$ref: "#/components/schemas/Decimal"}
                              missing: {type: integer, description: Shifts with no figure}
                              rows: {type: array, items: {$ref: "#/components/schemas/UsageRow"}}
                        values:
                          type: array
                          items:
                            type: object
                            required: [field, unit, rows]
                            properties:
                              field: {type: string}
                              unit: {type: [string, "null"]}
                              rows: {type: array, items: {$ref: "#/components/schemas/ValueRow"}}
        default: {$ref: "#/components/responses/Error"}

  /api/shifts.pdf:
    get:
      operationId: getShiftsPDF
      tags: [Usage]
      summary: Give the shift report as a PDF
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
      responses:
        "200": {description: The file, content: {application/pdf: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/shifts.xlsx:
    get:
      operationId: getShiftsWorkbook
      tags: [Usage]
      summary: Give the shift report as a workbook
      parameters:
        - {$ref: "#/components/parameters/start"}
        - {$ref: "#/components/parameters/end"}
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/building"}
      responses:
        "200": {description: The file, content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/export.csv:
    get:
      operationId: getExport
      tags: [Usage]
      summary: Give one template's export
      parameters:
        - {$ref: "#/components/parameters/template"}
        - {$ref: "#/components/parameters/meter"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/dialect"}
      responses:
        "200": {description: The file, content: {text/csv: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/flats:
    get:
      operationId: listFlats
      tags: [Flats]
      summary: List the flats
      parameters: [{$ref: "#/components/parameters/building"}]
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [flats]
                properties:
                  flats:
                    type: array
                    items:
                      type: object
                      allOf: [{$ref: "#/components/schemas/Flat"}]
                      required: [meters]
                      properties:
                        meters: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: editFlat
      tags: [Flats]
      summary: Change a flat
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [flat]
              properties:
                flat: {type: string}
                building: {type: string}
                name: {type: string, description: A new name}
                area: {type: string}
                persons: {type: integer, minimum: 0, maximum: 9999}
                persons_from: {$ref: "#/components/schemas/Day"}
              additionalProperties: false
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Flat"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: removeFlat
      tags: [Flats]
      summary: Remove a flat that has no meters
      parameters:
        - {$ref: "#/components/parameters/building"}
        - {name: flat, in: query, required: true, schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/buildings:
    post:
      operationId: renameBuilding
      tags: [Flats]
      summary: Rename a building
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [building, name]
              properties:
                building: {type: string}
                name: {type: string}
              additionalProperties: false
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/moves:
    post:
      operationId: move
      tags: [Flats]
      summary: Give a flat or a meter to another account
      description: "`move` alone adds a move, `replaces` alone takes one back, and both correct one."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                flat: {type: string}
                building: {type: string}
                meter: {type: string, description: In place of a flat}
                replaces: {type: string, description: "The day of a move, or `start`"}
                move:
                  type: object
                  required: [from]
                  properties:
                    account: {type: string, description: None for an empty flat}
                    from: {type: string}
                    persons: {type: integer, minimum: 0, maximum: 9999}
                  additionalProperties: false
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [meters]
                properties:
                  meters: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}

  /api/accounts:
    get:
      operationId: listAccounts
      tags: [Flats]
      summary: List the accounts
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [accounts]
                properties:
                  accounts:
                    type: array
                    items:
                      type: object
                      required: [account, address, email, language, extras, several_flats, meters]
                      properties:
                        account: {type: string}
                        address: {type: [string, "null"]}
                        email: {type: [string, "null"]}
                        language: {type: [string, "null"], enum: [en, cs, null]}
                        extras: {type: object, additionalProperties: {type: string}}
                        several_flats: {type: boolean}
                        meters: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: editAccount
      tags: [Flats]
      summary: Change an account's details
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account, details]
              properties:
                account: {type: string}
                details: {$ref: "#/components/schemas/Cells"}
              additionalProperties: false
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/accounts/name:
    post:
      operationId: renameAccount
      tags: [Flats]
      summary: Rename an account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account, name]
              properties:
                account: {type: string}
                name: {type: string}
              additionalProperties: false
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/tariffs:
    get:
      operationId: listPrices
      tags: [Prices]
      summary: List the prices
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [prices]
                properties:
                  prices: {type: array, items: {$ref: "#/components/schemas/Price"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: setPrice
      tags: [Prices]
      summary: Add, correct or remove a price
      description: "`price` alone adds one, `replaces` alone removes one, and both correct one."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                price: {$ref: "#/components/schemas/Cells"}
                replaces:
                  type: object
                  required: [tariff, item]
                  properties:
                    tariff: {type: string}
                    item: {type: string}
                    field: {type: [string, "null"]}
                    from: {$ref: "#/components/schemas/DayOrNull"}
                  additionalProperties: true
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [warnings]
                properties:
                  warnings: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}

  /api/costs:
    get:
      operationId: listCosts
      tags: [Prices]
      summary: List the shared costs
      parameters: [{$ref: "#/components/parameters/building"}]
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [costs]
                properties:
                  costs: {type: array, items: {$ref: "#/components/schemas/Cost"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: setCost
      tags: [Prices]
      summary: Add, correct or remove a shared cost
      description: "`cost` alone adds one, `replaces` alone removes one, and both correct one."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                cost: {$ref: "#/components/schemas/Cells"}
                replaces:
                  type: object
                  required: [item]
                  properties:
                    item: {type: string}
                    building: {type: [string, "null"]}
                    invoice: {type: [string, "null"]}
                    from: {$ref: "#/components/schemas/Day"}
                    amount: {$ref: "#/components/schemas/Decimal"}
                  additionalProperties: true
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                anyOf:
                  - type: object
                    required: [warnings, billed]
                    properties:
                      warnings: {type: array, items: {type: string}}
                      billed: {type: array, items: {$ref: "#/components/schemas/BilledChange"}}
                  - type: object
                    required: [removed]
                    properties:
                      removed: {$ref: "#/components/schemas/Cost"}
        default: {$ref: "#/components/responses/Error"}

  /api/payments:
    get:
      operationId: listPayments
      tags: [Prices]
      summary: List the advances
      parameters: [{$ref: "#/components/parameters/account"}]
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [payments]
                properties:
                  payments: {type: array, items: {$ref: "#/components/schemas/Payment"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: setPayment
      tags: [Prices]
      summary: Add, correct or remove an advance
      description: "`payment` alone adds one, `replaces` alone removes one, and both correct one."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                payment: {$ref: "#/components/schemas/Cells"}
                replaces:
                  type: object
                  required: [account, date]
                  properties:
                    account: {type: string}
                    date: {$ref: "#/components/schemas/Day"}
                    amount: {$ref: "#/components/schemas/Decimal"}
                    monthly: {type: boolean}
                  additionalProperties: true
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                anyOf:
                  - type: object
                    required: [warnings]
                    properties:
                      warnings: {type: array, items: {type: string}}
                  - type: object
                    required: [removed]
                    properties:
                      removed: {$ref: "#/components/schemas/Payment"}
        default: {$ref: "#/components/responses/Error"}

  /api/letterhead:
    get:
      operationId: getLetterhead
      tags: [Prices]
      summary: Give the sender of statements, and how to pay
      responses:
        "200":
          description: The answer
          content: {application/json: {schema: {$ref: "#/components/schemas/Letterhead"}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: setLetterhead
      tags: [Prices]
      summary: Enter the keys of `[billing]`
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                sender: {type: string}
                note: {type: string}
                currency: {type: string}
                iban: {type: string}
                bic: {type: string}
                payee: {type: string}
                language: {type: string, enum: [en, cs]}
                decimals: {type: integer, minimum: 0, maximum: 4}
                payment_days: {type: integer, minimum: 0, maximum: 365}
              additionalProperties: false
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Letterhead"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/statements:
    get:
      operationId: listStatements
      tags: [Billing]
      summary: Give each statement's total, or what it lacks
      description: A full token must give `from` and `to`. A tenant gets all of their closed statements.
      security: [{token: [full]}, {token: [account]}]
      parameters:
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/interpolate"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/final"}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                anyOf:
                  - type: object
                    required: [warnings, unbilled, unbilled_costs, flat_warnings, statements]
                    properties:
                      warnings: {type: array, items: {type: string}}
                      unbilled: {type: array, items: {$ref: "#/components/schemas/UnbilledUse"}}
                      unbilled_costs: {type: array, items: {$ref: "#/components/schemas/UnbilledCost"}}
                      flat_warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
                      statements:
                        type: array
                        items:
                          anyOf:
                            - type: object
                              allOf: [{$ref: "#/components/schemas/Statement"}]
                              required: [missing, warnings, leaves_on]
                              properties:
                                missing:
                                  type: array
                                  items: {$ref: "#/components/schemas/Reason"}
                                  description: The first five
                                warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
                                leaves_on: {$ref: "#/components/schemas/DayOrNull"}
                            - type: object
                              required: [account, building, missing, warnings, leaves_on, total]
                              properties:
                                account: {type: string}
                                building: {type: [string, "null"]}
                                missing:
                                  type: array
                                  items: {$ref: "#/components/schemas/Reason"}
                                  description: The first five
                                warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
                                leaves_on: {$ref: "#/components/schemas/DayOrNull"}
                                total: {type: "null"}
                  - type: object
                    description: For a tenant.
                    required: [statements]
                    properties:
                      statements: {type: array, items: {$ref: "#/components/schemas/Statement"}}
        default: {$ref: "#/components/responses/Error"}

  /api/statements.pdf:
    get:
      operationId: getStatementPDF
      tags: [Billing]
      summary: Give one account's statement
      security: [{token: [full]}, {token: [account]}]
      parameters:
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/interpolate"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/final"}
      responses:
        "200": {description: The file, content: {application/pdf: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/statements.xlsx:
    get:
      operationId: getStatementsWorkbook
      tags: [Billing]
      summary: Give the statements' workbook
      parameters:
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/interpolate"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/final"}
      responses:
        "200": {description: The file, content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/statements.zip:
    get:
      operationId: getStatementsArchive
      tags: [Billing]
      summary: Give every PDF and the workbook
      parameters:
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/interpolate"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/final"}
      responses:
        "200": {description: The file, content: {application/zip: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/balances:
    get:
      operationId: getBalances
      tags: [Billing]
      summary: Compare each main meter with those below it
      parameters:
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/interpolate"}
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [balances]
                properties:
                  balances:
                    type: array
                    items:
                      type: object
                      required:
                        [meter, from, to, usage, below, difference, unit, sub_meters, estimated, warning, reason,
                        share, unclaimed, shares]
                      properties:
                        meter: {type: string}
                        from: {$ref: "#/components/schemas/Day"}
                        to: {$ref: "#/components/schemas/Day"}
                        usage: {$ref: "#/components/schemas/DecimalOrNull"}
                        below: {$ref: "#/components/schemas/DecimalOrNull"}
                        difference: {$ref: "#/components/schemas/DecimalOrNull"}
                        unit: {type: [string, "null"]}
                        sub_meters: {type: integer}
                        estimated: {type: boolean}
                        warning: {type: [string, "null"]}
                        reason: {type: [string, "null"]}
                        share: {type: [string, "null"], enum: [use, equal, none, null]}
                        unclaimed:
                          $ref: "#/components/schemas/DecimalOrNull"
                          description: The part that nobody is billed for
                        shares:
                          type: array
                          items:
                            type: object
                            required: [account, weight, quantity]
                            properties:
                              account: {type: string}
                              weight: {$ref: "#/components/schemas/Decimal"}
                              quantity: {$ref: "#/components/schemas/Decimal"}
        default: {$ref: "#/components/responses/Error"}

  /api/estimates:
    post:
      operationId: estimate
      tags: [Billing]
      summary: Estimate the meters that were missed
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: ["on"]
              properties:
                "on": {$ref: "#/components/schemas/Day"}
                meters: {type: array, items: {type: string}}
                building: {type: string}
                note: {type: string}
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [records, failures]
                properties:
                  records: {type: array, items: {$ref: "#/components/schemas/Record"}}
                  failures: {type: array, items: {$ref: "#/components/schemas/Reason"}}
        default: {$ref: "#/components/responses/Error"}

  /api/periods:
    get:
      operationId: listPeriods
      tags: [Billing]
      summary: List the closed periods
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [buildings, finals, periods]
                properties:
                  buildings: {type: array, items: {type: string}}
                  finals: {type: array, items: {$ref: "#/components/schemas/Statement"}}
                  periods:
                    type: array
                    items:
                      type: object
                      required: [from, to, closed_by, closed_at, building, all_buildings]
                      properties:
                        from: {$ref: "#/components/schemas/Day"}
                        to: {$ref: "#/components/schemas/Day"}
                        closed_by: {type: string}
                        closed_at: {$ref: "#/components/schemas/Time"}
                        building: {type: [string, "null"]}
                        all_buildings: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: closePeriod
      tags: [Billing]
      summary: Close a period
      parameters:
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/interpolate"}
        - name: account
          in: query
          description: Closes this account alone, with its final statement
          schema: {type: string}
        - {name: force, in: query, description: Despite `objections`, schema: {type: boolean}}
      responses:
        "201":
          description: Closed
          content:
            application/json:
              schema:
                type: object
                required: [statements, warnings, unbilled, unbilled_costs]
                properties:
                  statements: {type: integer}
                  warnings: {type: array, items: {type: string}}
                  unbilled: {type: array, items: {$ref: "#/components/schemas/UnbilledUse"}}
                  unbilled_costs: {type: array, items: {$ref: "#/components/schemas/UnbilledCost"}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: reopenPeriod
      tags: [Billing]
      summary: Reopen a period, or one account's
      parameters:
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/account"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Nothing"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/mail:
    get:
      operationId: planMail
      tags: [Billing]
      summary: Tell who would get what
      description: Statements need `from` and `to`.
      parameters:
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/account"}
        - {$ref: "#/components/parameters/links"}
        - {$ref: "#/components/parameters/again"}
      responses:
        "200": {description: The answer, content: {application/json: {schema: {$ref: "#/components/schemas/Mails"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: sendMail
      tags: [Billing]
      summary: Mail one account its statements or link
      parameters:
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/building"}
        - {$ref: "#/components/parameters/links"}
        - {$ref: "#/components/parameters/again"}
        - {name: account, in: query, required: true, schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Mails"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/templates:
    get:
      operationId: listTemplates
      tags: [Templates]
      summary: List the templates
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema:
                type: object
                required: [templates]
                properties:
                  templates: {type: array, items: {$ref: "#/components/schemas/TemplateOverview"}}
        default: {$ref: "#/components/responses/Error"}

  /api/templates/{name}/photo:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getReference
      tags: [Templates]
      summary: Give a template's photo, reduced
      responses:
        "200": {description: The file, content: {image/jpeg: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/templates/{name}/drafts:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: draftFromTemplate
      tags: [Templates]
      summary: Open a template for editing
      responses:
        "201": {description: Made, content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drafts:
    post:
      operationId: draftFromPhoto
      tags: [Templates]
      summary: Begin a template with a photo
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "201": {description: Made, content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/records/{id}/drafts:
    parameters: [{$ref: "#/components/parameters/record"}]
    post:
      operationId: draftFromRecord
      tags: [Templates]
      summary: Begin a template with a record's photo
      responses:
        "201": {description: Made, content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drafts/{id}/mirror:
    parameters: [{$ref: "#/components/parameters/draft"}]
    post:
      operationId: mirrorDraft
      tags: [Templates]
      summary: Swap left and right, in a new draft
      responses:
        "201": {description: Made, content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drafts/{id}/photo:
    parameters: [{$ref: "#/components/parameters/draft"}]
    get:
      operationId: getDraftPhoto
      tags: [Templates]
      summary: Give a draft's photo, or one tile of it
      parameters:
        - {name: x, in: query, description: A tile's top left corner, schema: {type: integer}}
        - {name: "y", in: query, description: A tile's top left corner, schema: {type: integer}}
      responses:
        "200": {description: The file, content: {image/jpeg: {}}}
        default: {$ref: "#/components/responses/Error"}

  /api/drafts/{id}/search:
    parameters: [{$ref: "#/components/parameters/draft"}]
    post:
      operationId: searchDraft
      tags: [Templates]
      summary: Find a value on the photo, or all
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                value: {type: string}
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [findings]
                properties:
                  findings:
                    type: array
                    items:
                      type: object
                      required: [value, label, field]
                      properties:
                        value: {type: string}
                        label: {type: [string, "null"]}
                        field: {$ref: "#/components/schemas/Field"}
        default: {$ref: "#/components/responses/Error"}

  /api/drafts/{id}/reading:
    parameters: [{$ref: "#/components/parameters/draft"}]
    post:
      operationId: tryDraft
      tags: [Templates]
      summary: Read the photo with a template
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [template]
              properties:
                template: {$ref: "#/components/schemas/Template"}
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [flags, fields]
                properties:
                  flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
                  fields:
                    type: array
                    items:
                      type: object
                      required: [name, value, confidence, flags, outline, evidence]
                      properties:
                        name: {type: string}
                        value: {type: [string, "null"]}
                        confidence: {type: number}
                        flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
                        outline: {type: array, items: {$ref: "#/components/schemas/Point"}}
                        evidence:
                          type: [object, "null"]
                          required: [chance, alignment, sharpness, glare, point, ends, signs]
                          properties:
                            chance: {type: number}
                            alignment: {type: number}
                            sharpness: {type: number}
                            glare: {type: number}
                            point: {type: [number, "null"]}
                            ends: {type: [number, "null"]}
                            signs: {type: [object, "null"], additionalProperties: {type: number}}
        default: {$ref: "#/components/responses/Error"}

  /api/drafts/{id}/template:
    parameters: [{$ref: "#/components/parameters/draft"}]
    post:
      operationId: saveDraft
      tags: [Templates]
      summary: Save a template, or a new version of it
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [template]
              properties:
                template: {$ref: "#/components/schemas/Template"}
                renamed:
                  type: object
                  additionalProperties: {type: string}
                  description: Each renamed field's new name, by its old one
              additionalProperties: false
      responses:
        "201":
          description: Made
          content: {application/json: {schema: {$ref: "#/components/schemas/TemplateOverview"}}}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes: {token: {type: http, scheme: bearer, description: From `readout token add NAME`.}}
  parameters:
    from:
      name: from
      in: query
      required: true
      description: The first day
      schema: {$ref: "#/components/schemas/Day"}
    to:
      name: to
      in: query
      required: true
      description: The day after the last
      schema: {$ref: "#/components/schemas/Day"}
    since: {name: from, in: query, description: The first day, schema: {$ref: "#/components/schemas/Day"}}
    until: {name: to, in: query, description: The day after the last, schema: {$ref: "#/components/schemas/Day"}}
    start: {name: from, in: query, required: true, description: "The first day, or a time", schema: {type: string}}
    end: {name: to, in: query, required: true, description: "The day after the last, or a time", schema: {type: string}}
    template: {name: template, in: query, description: A template's name, schema: {type: string}}
    meter: {name: meter, in: query, description: A meter's id, schema: {type: string}}
    building: {name: building, in: query, schema: {type: string}}
    account: {name: account, in: query, schema: {type: string}}
    field: {name: field, in: query, schema: {type: string}}
    interpolate:
      name: interpolate
      in: query
      description: Estimates each end from the readings on both sides
      schema: {type: boolean}
    by:
      name: by
      in: query
      description: A row for each, up to 1000
      schema: {type: string, enum: [hour, shift, day, month, year]}
    dialect: {name: dialect, in: query, schema: {type: string, enum: [rfc4180, spreadsheet]}}
    final:
      name: final
      in: query
      description: The final statement of an account that has left
      schema: {type: boolean}
    links: {name: links, in: query, description: "Links to the page, in place of statements", schema: {type: boolean}}
    again: {name: again, in: query, description: Also what was sent before, schema: {type: boolean}}
    record: {name: id, in: path, required: true, description: A record's id, schema: {type: integer}}
    draft: {name: id, in: path, required: true, description: A draft's id, schema: {type: string}}
    key:
      name: key
      in: path
      required: true
      description: From the list of meters, such as `meter-3`
      schema: {type: string}
    name: {name: name, in: path, required: true, description: A template's name, schema: {type: string}}
  responses:
    Error:
      description: |
        The status follows the `code`: `refused` 400, `unauthorized` 401, `forbidden` and `foreign-site` 403,
        `not-found` 404, `changed` and `exists` 409, `length-required` 411, `too-large` 413, `bad-photo` and
        `objections` 422, `failed` 500, `busy` 503.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:

    Decimal:
      type: string
      pattern: "^-?[0-9]+(\\.[0-9]+)?$"
      description: A number as a string, so that it stays exact.

    DecimalOrNull: {type: [string, "null"], pattern: "^-?[0-9]+(\\.[0-9]+)?$"}

    Day: {type: string, format: date}

    DayOrNull: {type: [string, "null"], format: date}

    Time: {type: string, format: date-time, pattern: "^[0-9-]{10}T[0-9:]{8}[+-][0-9:]{5}$"}

    TimeOrNull: {type: [string, "null"], format: date-time, pattern: "^[0-9-]{10}T[0-9:]{8}[+-][0-9:]{5}$"}

    DayOrTime:
      anyOf: [{$ref: "#/components/schemas/Day"}, {$ref: "#/components/schemas/Time"}]
      description: A time if the period was given in times, or its rows are hours or shifts.

    Flag:
      type: string
      enum:
        [no-template, no-reading, several-counters, doubtful-point, other-format, mirrored, doubtful-scale,
        other-label, other-unit, doubtful-page, ambiguous-template, weak-alignment, cut-off, unreadable,
        low-confidence, blurred, glare, obscured, no-value, out-of-range, failed-check, below-previous, above-next,
        jump, doubtful-reset, unknown-meter, meter-conflict, other-serial, seen-before, other-day, future-time,
        reset-clock, modification-time, extra-pages]
      description: records.md says what each means.

    Status: {type: string, enum: [accepted, flagged, reviewed, rejected]}

    Origin:
      type: string
      enum: [photo, manual, imported, estimated, closing, opening]
      description: "`closing` and `opening` are the two readings of a replacement."

    TimeSource: {type: string, enum: [exif, file-name, modification-time, arrival, person]}

    Medium: {type: string, enum: [water, hot-water, gas, electricity, heat, other]}

    Access: {type: string, enum: [full, upload, account], description: "`account` is a tenant's."}

    Values:
      type: object
      additionalProperties: {type: string}
      description: By the field's name. A meter with no template has the one field `reading`.

    Cells:
      type: object
      additionalProperties: {type: string}
      description: One row of a list, by the names of its import's columns.

    Nothing:
      type: object
      properties: {}

    Cause:
      type: object
      description: |
        What is wrong, as a stable code with its facts. The codes include these, with their further keys:

        - `unknown-record` (`record`), `unknown-meter` (`meter`), `unknown-template` (`template`)
        - `unknown-tariff` (`tariff`), `unknown-account` (`account`)
        - `not-a-number`, `not-a-time`, `future-time` (`text`)
        - `ambiguous-date` (`text`, `day_first`, `month_first`), `ambiguous-number` (`text`, `one`, `other`)
        - `too-many-decimals` (`value`, `decimals`), `too-large` (`value`, `limit`)
        - `out-of-range` (`field`, `value`), `below-zero` (`field`)
        - `needs-template`, `needs-meter` (`record`), `needs-value` (`record`, `field`)
        - `meter-exists`, `needs-replacement`, `needs-date-of-move`, `needs-date-of-tariff` (`meter`)
        - `replacement-out-of-order` (`meter`, `last`), `meter-was-retired` (`meter`, `date`)
        - `meter-of-other-template` (`meter`, `template`)
        - `needs-reading`, `photo-before-account` (`date`), `needs-price` (`date`, `tariff`)
        - `absent-column` (`heading`), `no-header-row` (`required`)
        - `part-of-replacement`, `no-tariffs`, `needs-tariff`, `not-utf8`, `row-without-meter`
      required: [code]
      properties:
        code: {type: string}
      additionalProperties: true

    Phrase:
      type: object
      description: What the page puts into its user's language. Keys and facts may change with any release.
      required: [key, facts]
      properties:
        key: {type: string}
        facts: {type: object, additionalProperties: true}

    Reason:
      type: object
      required: [places, cause, message]
      properties:
        places: {type: array, items: {type: string}, description: "Where it is, such as a row or a key"}
        cause: {anyOf: [{$ref: "#/components/schemas/Cause"}, {type: "null"}]}
        message: {type: string}
        phrase: {$ref: "#/components/schemas/Phrase"}
      additionalProperties: true

    ErrorCode:
      type: string
      enum:
        [refused, unauthorized, forbidden, foreign-site, not-found, changed, exists, length-required, too-large,
        bad-photo, objections, failed, busy]

    Error:
      type: object
      required: [error, code]
      properties:
        error: {type: string, description: "In English, for people"}
        phrase: {$ref: "#/components/schemas/Phrase"}
        code: {$ref: "#/components/schemas/ErrorCode"}
        cause: {anyOf: [{$ref: "#/components/schemas/Cause"}, {type: "null"}], description: That of the first reason}
        reasons: {type: array, items: {$ref: "#/components/schemas/Reason"}, description: All that is wrong}
        by: {type: [string, "null"], description: "With `changed`, who changed the record"}
        objections: {type: array, items: {$ref: "#/components/schemas/Objection"}, description: Against a decision}
        meters: {type: array, items: {type: string}, description: What keeps a period from being closed}
        accounts: {type: array, items: {type: string}, description: What keeps a period from being closed}
      additionalProperties: true

    Objection:
      type: object
      required: [kind]
      properties:
        kind: {type: string, enum: [format, flag, new-meter, contradicts]}
        field: {type: string}
        reason: {type: string}
        meter: {type: string}
        flag: {$ref: "#/components/schemas/Flag"}
        value: {type: [string, "null"]}
        records: {type: array, items: {type: integer}}
      additionalProperties: true

    Warning:
      type: object
      description: A doubt about a bill, with its facts as further keys.
      required: [code, message]
      properties:
        code: {type: [string, "null"]}
        message: {type: string}
      additionalProperties: true

    Session:
      type: object
      required: [name, access, account, until, flagged, today, photo_bytes, edition]
      properties:
        name: {type: string}
        access: {$ref: "#/components/schemas/Access"}
        account: {type: [string, "null"]}
        until: {$ref: "#/components/schemas/DayOrNull"}
        flagged: {type: [integer, "null"], description: "The count of flagged records, for a full token"}
        today: {$ref: "#/components/schemas/Day"}
        photo_bytes: {type: integer, description: The most that a photo may have}
        edition: {type: string, description: Changes when the page does}

    Token:
      type: object
      required: [name, access, created_at, created_by, account, until]
      properties:
        name: {type: string}
        access: {$ref: "#/components/schemas/Access"}
        created_at: {$ref: "#/components/schemas/Time"}
        created_by: {type: string}
        account: {type: [string, "null"]}
        until: {$ref: "#/components/schemas/DayOrNull", description: Its last day}

    Record:
      type: object
      description: One reading of a device, as `readout records --json` prints it.
      required:
        [id, file, sha256, template, template_version, meter, identified_by, taken_at, time_source, date_only,
        local_time, origin, status, flags, fields, sent_by, sent_for, typed_value, claimed_time, same_picture_as]
      properties:
        id: {type: integer}
        file: {type: [string, "null"]}
        sha256: {type: [string, "null"]}
        template: {type: [string, "null"]}
        template_version: {type: [integer, "null"]}
        meter: {type: [string, "null"]}
        identified_by:
          type: array
          items: {type: string, enum: [person, label, folder, file-name, serial, reading, likeness]}
        taken_at: {$ref: "#/components/schemas/Time"}
        time_source: {$ref: "#/components/schemas/TimeSource"}
        date_only: {type: boolean, description: Only the day is known}
        local_time: {$ref: "#/components/schemas/Time", description: In the zone of the settings}
        origin: {$ref: "#/components/schemas/Origin"}
        status: {$ref: "#/components/schemas/Status"}
        flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
        fields: {type: array, items: {$ref: "#/components/schemas/RecordField"}}
        sent_by: {type: [string, "null"], description: The name of an upload's token}
        sent_for: {type: [string, "null"], description: The meter that the photo was handed in for}
        typed_value: {type: [string, "null"], description: What the sender typed beside the photo}
        claimed_time:
          $ref: "#/components/schemas/TimeOrNull"
          description: A tenant's photo's own time, if it counts from its arrival
        same_picture_as: {type: [integer, "null"], description: The earlier record with this picture}

    RecordField:
      type: object
      required: [name, value, unit, flags, chosen_by_history, read_value, read_flags, confidence]
      properties:
        name: {type: string}
        value: {type: [string, "null"], description: Null if unreadable}
        unit: {type: [string, "null"]}
        flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
        chosen_by_history: {type: boolean}
        read_value: {type: [string, "null"], description: What the photo alone gave}
        read_flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
        confidence: {type: [number, "null"]}

    StampedRecord:
      type: object
      allOf: [{$ref: "#/components/schemas/Record"}]
      required: [stamp]
      properties:
        stamp: {type: string, description: A decision sends it back}

    BriefRecord:
      type: object
      required: [id, meter, status, local_time, date_only, flags, needs_retake, crop, fields]
      properties:
        id: {type: integer}
        meter: {type: [string, "null"]}
        status: {$ref: "#/components/schemas/Status"}
        local_time: {$ref: "#/components/schemas/Time"}
        date_only: {type: boolean}
        flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
        needs_retake: {type: boolean}
        crop: {type: [string, "null"], description: The field that has a close-up}
        fields:
          type: array
          items:
            type: object
            required: [name, value, unit]
            properties:
              name: {type: string}
              value: {type: [string, "null"]}
              unit: {type: [string, "null"]}

    Upload:
      anyOf:
        - type: object
          allOf: [{$ref: "#/components/schemas/Record"}]
          required: [duplicate, needs_retake]
          properties:
            duplicate: {type: boolean}
            needs_retake: {type: boolean, description: A better photo would cure its flags}
        - type: object
          description: For a tenant.
          allOf: [{$ref: "#/components/schemas/BriefRecord"}]
          required: [duplicate]
          properties:
            duplicate: {type: boolean}
        - type: object
          description: For a tenant, if the photo did not become one of their readings.
          required: [status, flags, needs_retake, duplicate, fields]
          properties:
            status: {$ref: "#/components/schemas/Status"}
            flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
            needs_retake: {type: boolean}
            duplicate: {type: boolean}
            fields: {type: array, maxItems: 0}

    RecordDetails:
      type: object
      allOf: [{$ref: "#/components/schemas/StampedRecord"}]
      required:
        [location, has_photo, main_field, before, after, likely_meters, could_be_reference, prompt, decisions, doubts,
        field_aids, offer]
      properties:
        location: {type: [string, "null"]}
        has_photo: {type: boolean}
        main_field: {type: [string, "null"]}
        before:
          anyOf: [{$ref: "#/components/schemas/Record"}, {type: "null"}]
          description: The trusted readings next to it
        after:
          anyOf: [{$ref: "#/components/schemas/Record"}, {type: "null"}]
          description: The trusted readings next to it
        likely_meters: {type: array, items: {$ref: "#/components/schemas/LikelyMeter"}}
        could_be_reference: {type: boolean, description: The photo could join its template's reference photos}
        prompt: {$ref: "#/components/schemas/Prompt"}
        decisions: {type: array, items: {$ref: "#/components/schemas/PastDecision"}}
        doubts:
          type: array
          items:
            type: object
            required: [about, flags]
            properties:
              about: {type: string, enum: [template, meter, arrival, field]}
              field: {type: string}
              flags: {type: [array, "null"], items: {$ref: "#/components/schemas/Flag"}}
        field_aids:
          type: array
          items:
            type: object
            required: [name, numeric, cumulative, settled, has_crop, doubtful_places, runners_up]
            properties:
              name: {type: string}
              numeric: {type: boolean}
              cumulative: {type: boolean}
              settled: {type: boolean}
              has_crop: {type: boolean}
              doubtful_places: {type: array, items: {type: integer}}
              runners_up:
                type: array
                items:
                  type: object
                  required: [value, confidence]
                  properties:
                    value: {type: string}
                    confidence: {type: number}
        offer:
          type: [object, "null"]
          description: The meter that readout proposes.
          required: [meter, serial, is_new]
          properties:
            meter: {type: string}
            serial: {type: [string, "null"]}
            is_new: {type: boolean}

    LikelyMeter:
      type: object
      required: [meter, location, serial, previous]
      properties:
        meter: {type: string}
        location: {type: [string, "null"]}
        serial: {type: [string, "null"]}
        previous: {type: [string, "null"], description: Its last reading}

    PastDecision:
      type: object
      required: [at, by, action, subject, old, new, note]
      properties:
        at: {$ref: "#/components/schemas/Time"}
        by: {type: string}
        action: {type: string, enum: [enter, accept, correct, reject, undo]}
        subject: {type: string}
        old: {type: [string, "null"]}
        new: {type: [string, "null"]}
        note: {type: [string, "null"]}

    Use:
      type: object
      description: What was used since the reading before.
      required: [amount, days]
      properties:
        amount: {$ref: "#/components/schemas/Decimal"}
        days: {type: integer}

    Counter:
      type: object
      required: [name, unit, cumulative]
      properties:
        name: {type: string}
        unit: {type: [string, "null"]}
        cumulative: {type: boolean}

    Prompt:
      type: object
      description: The one question to ask about a record. Its decisions lack only the stamp.
      required: [about, field, reasons, likeliest, acceptance, new_meter, use, picks, other_serial, comparison]
      properties:
        about: {type: [string, "null"], enum: [template, meter, arrival, field, null]}
        field: {type: [string, "null"]}
        reasons: {type: array, items: {$ref: "#/components/schemas/Flag"}}
        likeliest:
          type: string
          description: >-
            `accept`, `reject`, `pick-1` and so on, `type-value`, `name-meter`, `new-meter`, `replace-device` or
            `correct-serial`
        acceptance: {anyOf: [{$ref: "#/components/schemas/Decision"}, {type: "null"}]}
        new_meter: {anyOf: [{$ref: "#/components/schemas/Decision"}, {type: "null"}]}
        use: {anyOf: [{$ref: "#/components/schemas/Use"}, {type: "null"}]}
        picks:
          type: array
          items:
            type: object
            required: [decision, use]
            properties:
              decision: {$ref: "#/components/schemas/Decision"}
              use: {anyOf: [{$ref: "#/components/schemas/Use"}, {type: "null"}]}
              value: {type: string}
              confidence: {type: number}
              meter: {type: string}
              location: {type: [string, "null"]}
              serial: {type: [string, "null"]}
              previous: {type: [string, "null"]}
              time: {$ref: "#/components/schemas/Time"}
        other_serial:
          type: [object, "null"]
          required: [shown, listed, key, counters, correction]
          properties:
            shown: {type: string}
            listed: {type: [string, "null"]}
            key: {type: [string, "null"]}
            counters: {type: array, items: {$ref: "#/components/schemas/Counter"}}
            correction: {anyOf: [{$ref: "#/components/schemas/Decision"}, {type: "null"}]}
        comparison:
          type: [object, "null"]
          required: [id, meter, local_time, field, value, has_crop]
          properties:
            id: {type: integer}
            meter: {type: [string, "null"]}
            local_time: {$ref: "#/components/schemas/Time"}
            field: {type: string}
            value: {type: [string, "null"]}
            has_crop: {type: boolean}

    Decision:
      type: object
      required: [action]
      properties:
        action:
          type: string
          enum: [accept, reject, correct, accept-field, accept-arrival]
          description: "`accept-arrival` settles the time and unread pages"
        note: {type: string}
        field: {type: string, description: For `accept-field`}
        values: {$ref: "#/components/schemas/Values", description: "For `correct`, as are the keys below"}
        meter: {type: string}
        serial: {type: string, description: The meter's right serial}
        register: {type: boolean, description: Registers `meter` as a new one}
        time: {type: string}
        template: {type: string}
        force: {type: boolean, description: Overrides `objections`}

    Undo:
      type: object
      description: Which of a record's decisions to take back.
      required: [from, to]
      properties:
        from: {type: integer}
        to: {type: integer}

    Outcome:
      type: object
      required: [record, neighbours, undo]
      properties:
        record: {$ref: "#/components/schemas/RecordDetails"}
        neighbours:
          type: array
          items: {$ref: "#/components/schemas/Record"}
          description: Others whose status has changed
        undo: {anyOf: [{$ref: "#/components/schemas/Undo"}, {type: "null"}]}

    Series:
      type: object
      description: A meter, or a template that has no meters.
      required: [key, meter, template, location, serial, medium, in_service]
      properties:
        key: {type: string, description: Such as `meter-3`. It outlasts renaming}
        meter: {type: [string, "null"]}
        template: {type: [string, "null"]}
        location: {type: [string, "null"]}
        serial: {type: [string, "null"]}
        medium: {anyOf: [{$ref: "#/components/schemas/Medium"}, {type: "null"}]}
        in_service: {type: boolean}

    ReminderKind:
      type: string
      enum:
        [alarm, high-use, nonstop-use, zero-use, quiet-camera, blind-camera, service, calibration, overdue, due-today,
        retake, due-next]
      description: reminders.md says what each means.

    Stop:
      type: object
      description: An upload-only token gets no readings or names, and a tenant's only their own readings.
      allOf: [{$ref: "#/components/schemas/Series"}]
      required: [progress]
      properties:
        progress: {type: string, enum: [left, retake, nobody-home, in-doubt, done]}
        state: {anyOf: [{$ref: "#/components/schemas/ReminderKind"}, {type: "null"}]}
        due: {$ref: "#/components/schemas/TimeOrNull"}
        missing: {type: array, items: {type: string}, description: Registers that are still to be read}
        last_read: {anyOf: [{$ref: "#/components/schemas/BriefRecord"}, {type: "null"}]}
        last_try: {anyOf: [{$ref: "#/components/schemas/BriefRecord"}, {type: "null"}]}
        account: {type: [string, "null"]}
        building: {type: [string, "null"]}
        flat: {type: [string, "null"]}
        fields: {type: array, items: {$ref: "#/components/schemas/Counter"}}
        missed:
          type: [object, "null"]
          required: [at, by, note]
          properties:
            at: {$ref: "#/components/schemas/Time"}
            by: {type: string}
            note: {type: [string, "null"]}

    Reminder:
      type: object
      required: [kind, meter, template, location, field, due, record, message, missing, opens, open]
      properties:
        kind: {$ref: "#/components/schemas/ReminderKind"}
        meter: {type: [string, "null"]}
        template: {type: [string, "null"]}
        location: {type: [string, "null"]}
        field: {type: [string, "null"]}
        due: {$ref: "#/components/schemas/TimeOrNull"}
        record: {type: [integer, "null"]}
        message: {type: string}
        missing: {type: array, items: {type: string}}
        opens: {$ref: "#/components/schemas/TimeOrNull"}
        open: {type: boolean}
        phrase: {anyOf: [{$ref: "#/components/schemas/Phrase"}, {type: "null"}]}

    MeterDetails:
      type: object
      description: Texts, as in a list of meters. meters.md says what each means.
      properties:
        template: {type: string}
        serial: {type: string}
        medium: {type: string}
        location: {type: string}
        multiplier: {type: string}
        multiplier_from: {type: string}
        multiplier_unit: {type: string}
        schedule: {type: string}
        account: {type: string}
        account_from: {type: string}
        building: {type: string}
        flat: {type: string}
        tariff: {type: string}
        tariff_from: {type: string}
        parent: {type: string}
        share: {type: string}
        max_per_day: {type: string}
        tolerance: {type: string}
        reversible: {type: string}
        digits: {type: string}
        decimals: {type: string}
        unit: {type: string}
        resets_on: {type: string}
        calibrated_until: {type: string}
        retired_on: {type: string}
      additionalProperties: false

    Meter:
      type: object
      required:
        [id, template, serial, medium, location, schedule, account, building, flat, tariff, parent, share, multiplier,
        multiplier_unit, max_per_day, tolerance, reversible, resets_on, calibrated_until, retired_on, extras,
        accounts, tariffs, multiplier_changes, devices]
      properties:
        id: {type: string}
        template: {type: [string, "null"]}
        serial: {type: [string, "null"]}
        medium: {anyOf: [{$ref: "#/components/schemas/Medium"}, {type: "null"}]}
        location: {type: [string, "null"]}
        schedule: {type: [string, "null"]}
        account: {type: [string, "null"]}
        building: {type: [string, "null"]}
        flat: {type: [string, "null"]}
        tariff: {type: [string, "null"]}
        parent: {type: [string, "null"]}
        share: {type: [string, "null"], enum: [use, equal, none, null]}
        multiplier: {$ref: "#/components/schemas/Decimal"}
        multiplier_unit: {type: [string, "null"]}
        max_per_day: {$ref: "#/components/schemas/DecimalOrNull"}
        tolerance: {$ref: "#/components/schemas/DecimalOrNull"}
        reversible: {type: boolean}
        resets_on: {type: [string, "null"]}
        calibrated_until: {$ref: "#/components/schemas/DayOrNull"}
        retired_on: {$ref: "#/components/schemas/DayOrNull"}
        extras: {type: object, additionalProperties: {type: string}, description: Your own columns}
        accounts:
          type: array
          items:
            type: object
            required: [account, from]
            properties:
              account: {type: [string, "null"]}
              from: {$ref: "#/components/schemas/DayOrNull"}
        tariffs:
          type: array
          items:
            type: object
            required: [tariff, from]
            properties:
              tariff: {type: string}
              from: {$ref: "#/components/schemas/DayOrNull"}
        multiplier_changes:
          type: array
          items:
            type: object
            required: [multiplier, unit, from]
            properties:
              multiplier: {$ref: "#/components/schemas/Decimal"}
              unit: {type: [string, "null"]}
              from: {$ref: "#/components/schemas/Day"}
        devices:
          type: array
          items:
            type: object
            required: [template, serial, multiplier, installed_at, format]
            properties:
              template: {type: [string, "null"]}
              serial: {type: [string, "null"]}
              multiplier: {$ref: "#/components/schemas/Decimal"}
              installed_at: {$ref: "#/components/schemas/TimeOrNull"}
              format:
                type: [object, "null"]
                required: [kind, digits, decimals, unit, confirmed]
                properties:
                  kind: {type: [string, "null"]}
                  digits: {type: [integer, "null"]}
                  decimals: {type: [integer, "null"]}
                  unit: {type: [string, "null"]}
                  confirmed: {type: boolean}

    KeyedMeter:
      type: object
      allOf: [{$ref: "#/components/schemas/Meter"}]
      required: [key]
      properties:
        key: {type: string}

    Tally:
      type: object
      required: [photos, hands_off, corrected, checked, wrong]
      properties:
        photos: {type: integer}
        hands_off: {type: integer, description: Photos that needed no review}
        corrected: {type: integer}
        checked: {type: integer, description: Accepted photos that a person looked at}
        wrong: {type: integer, description: Those of them that were wrong}

    Flat:
      type: object
      required: [building, flat, area, persons, account, accounts]
      properties:
        building: {type: [string, "null"]}
        flat: {type: string}
        area: {$ref: "#/components/schemas/DecimalOrNull"}
        persons: {type: [integer, "null"]}
        account: {type: [string, "null"]}
        accounts:
          type: array
          items:
            type: object
            required: [account, from, persons]
            properties:
              account: {type: [string, "null"]}
              from: {$ref: "#/components/schemas/DayOrNull"}
              persons: {type: [integer, "null"]}

    Price:
      type: object
      required: [tariff, item, from, price, per, unit, field, tax]
      properties:
        tariff: {type: string}
        item: {type: string}
        from: {$ref: "#/components/schemas/DayOrNull"}
        price: {$ref: "#/components/schemas/Decimal"}
        per: {type: string, enum: [unit, day, month, year]}
        unit: {type: [string, "null"]}
        field: {type: [string, "null"]}
        tax: {$ref: "#/components/schemas/DecimalOrNull"}

    Cost:
      type: object
      required: [building, item, from, to, amount, key, tax, invoice]
      properties:
        building: {type: [string, "null"]}
        item: {type: string}
        from: {$ref: "#/components/schemas/Day"}
        to: {$ref: "#/components/schemas/Day"}
        amount: {$ref: "#/components/schemas/Decimal"}
        key: {type: string}
        tax: {$ref: "#/components/schemas/DecimalOrNull"}
        invoice: {type: [string, "null"]}

    Payment:
      type: object
      required: [account, date, amount, building, monthly]
      properties:
        account: {type: string}
        date: {$ref: "#/components/schemas/Day"}
        amount: {$ref: "#/components/schemas/Decimal"}
        building: {type: [string, "null"]}
        monthly: {type: boolean}

    Letterhead:
      type: object
      required: [sender, note, currency, iban, bic, payee, language, decimals, payment_days, fixed]
      properties:
        sender: {type: [string, "null"]}
        note: {type: [string, "null"]}
        currency: {type: [string, "null"]}
        iban: {type: [string, "null"]}
        bic: {type: [string, "null"]}
        payee: {type: [string, "null"]}
        language: {type: [string, "null"], enum: [en, cs, null]}
        decimals: {type: [integer, "null"]}
        payment_days: {type: [integer, "null"]}
        fixed: {type: array, items: {type: string}, description: "The keys that the settings give, which come first"}

    BilledChange:
      type: object
      description: What a change does to a closed statement's total.
      required: [account, building, from, to, old, new]
      properties:
        account: {type: string}
        building: {type: [string, "null"]}
        from: {$ref: "#/components/schemas/Day"}
        to: {$ref: "#/components/schemas/Day"}
        old: {$ref: "#/components/schemas/DecimalOrNull"}
        new: {$ref: "#/components/schemas/DecimalOrNull"}

    Statement:
      type: object
      required:
        [account, building, flats, from, to, total, paid, balance, currency, next_advance, estimated, closed,
        corrected, final, has_payments, is_sum, number, due_on, uses]
      properties:
        account: {type: string}
        building: {type: [string, "null"]}
        flats: {type: array, items: {type: string}}
        from: {$ref: "#/components/schemas/Day"}
        to: {$ref: "#/components/schemas/Day"}
        total: {$ref: "#/components/schemas/Decimal"}
        paid: {$ref: "#/components/schemas/Decimal"}
        balance: {$ref: "#/components/schemas/Decimal", description: "`total` less `paid`"}
        currency: {type: [string, "null"]}
        next_advance: {$ref: "#/components/schemas/DecimalOrNull"}
        estimated: {type: boolean}
        closed: {type: boolean}
        corrected: {type: boolean}
        final: {type: boolean}
        has_payments: {type: boolean}
        is_sum: {type: boolean, description: It adds up several closed statements}
        number: {type: [string, "null"]}
        due_on: {$ref: "#/components/schemas/DayOrNull"}
        uses:
          type: array
          items:
            type: object
            required: [medium, field, usage, unit]
            properties:
              medium: {anyOf: [{$ref: "#/components/schemas/Medium"}, {type: "null"}]}
              field: {type: string}
              usage: {$ref: "#/components/schemas/Decimal"}
              unit: {type: [string, "null"]}

    UnbilledUse:
      type: object
      required: [meter, building, flat, field, from, to, difference, usage, unit]
      properties:
        meter: {type: string}
        building: {type: [string, "null"]}
        flat: {type: [string, "null"]}
        field: {type: [string, "null"]}
        from: {$ref: "#/components/schemas/Day"}
        to: {$ref: "#/components/schemas/Day"}
        difference: {type: boolean}
        usage: {$ref: "#/components/schemas/DecimalOrNull"}
        unit: {type: [string, "null"]}

    UnbilledCost:
      type: object
      required: [building, flat, item, from, to, amount]
      properties:
        building: {type: [string, "null"]}
        flat: {type: string}
        item: {type: string}
        from: {$ref: "#/components/schemas/Day"}
        to: {$ref: "#/components/schemas/Day"}
        amount: {$ref: "#/components/schemas/Decimal"}

    Mails:
      type: object
      required: [mails]
      properties:
        mails:
          type: array
          items:
            type: object
            required: [account, email, state, last_sent, problem, stops, building, number, currency, from, to, balance]
            properties:
              account: {type: string}
              email: {type: [string, "null"]}
              state:
                type: string
                enum: [ready, sent, sent-before, unsure, no-address, bad-address, failed]
                description: "`unsure` may have gone"
              last_sent: {$ref: "#/components/schemas/TimeOrNull"}
              problem: {type: [string, "null"]}
              stops: {type: boolean, description: The mail server cannot be used now}
              building: {type: [string, "null"]}
              number: {type: [string, "null"]}
              currency: {type: [string, "null"]}
              from: {$ref: "#/components/schemas/DayOrNull"}
              to: {$ref: "#/components/schemas/DayOrNull"}
              balance: {$ref: "#/components/schemas/DecimalOrNull"}

    Basis:
      type: object
      description: A reading that a figure rests on.
      required: [record, value, taken_at, time_source, origin]
      properties:
        record: {type: integer}
        value: {$ref: "#/components/schemas/Decimal"}
        taken_at: {$ref: "#/components/schemas/Time"}
        time_source: {$ref: "#/components/schemas/TimeSource"}
        origin: {$ref: "#/components/schemas/Origin"}

    UsageRow:
      type: object
      description: As `readout usage --json` prints it.
      required:
        [template, meter, field, usage, unit, reason, from, to, account, building, flat, tariff, medium, location,
        multiplier, start, end, interpolated, after_start, before_end, start_days_off, end_days_off, events, flags,
        flagged_records, notes, in_service, estimated, closed, adjustment]
      properties:
        template: {type: [string, "null"]}
        meter: {type: [string, "null"]}
        field: {type: [string, "null"]}
        usage: {$ref: "#/components/schemas/DecimalOrNull"}
        unit: {type: [string, "null"]}
        reason: {type: [string, "null"], description: Why there is no figure}
        from: {$ref: "#/components/schemas/DayOrTime"}
        to: {$ref: "#/components/schemas/DayOrTime"}
        account: {type: [string, "null"]}
        building: {type: [string, "null"]}
        flat: {type: [string, "null"]}
        tariff: {type: [string, "null"]}
        medium: {type: [string, "null"]}
        location: {type: [string, "null"]}
        multiplier: {$ref: "#/components/schemas/Decimal"}
        start: {anyOf: [{$ref: "#/components/schemas/Basis"}, {type: "null"}]}
        end: {anyOf: [{$ref: "#/components/schemas/Basis"}, {type: "null"}]}
        interpolated: {type: boolean}
        after_start:
          anyOf: [{$ref: "#/components/schemas/Basis"}, {type: "null"}]
          description: The further reading of an end that is interpolated
        before_end:
          anyOf: [{$ref: "#/components/schemas/Basis"}, {type: "null"}]
          description: The further reading of an end that is interpolated
        start_days_off:
          type: [integer, "null"]
          description: From that end to its reading, negative if that was early
        end_days_off: {type: [integer, "null"], description: "From that end to its reading, negative if that was early"}
        events: {type: array, items: {type: string}, description: Such as `reset`}
        flags: {type: array, items: {$ref: "#/components/schemas/Flag"}}
        flagged_records: {type: array, items: {type: integer}}
        notes: {type: array, items: {type: string}}
        in_service: {type: boolean}
        estimated: {type: boolean}
        closed: {type: boolean}
        adjustment: {$ref: "#/components/schemas/DecimalOrNull", description: Today's figure less the closed one}

    ValueRow:
      type: object
      required: [meter, template, field, from, to, least, greatest, mean, last, unit, readings]
      properties:
        meter: {type: [string, "null"]}
        template: {type: [string, "null"]}
        field: {type: string}
        from: {$ref: "#/components/schemas/Time"}
        to: {$ref: "#/components/schemas/Time"}
        least: {$ref: "#/components/schemas/DecimalOrNull"}
        greatest: {$ref: "#/components/schemas/DecimalOrNull"}
        mean: {$ref: "#/components/schemas/DecimalOrNull"}
        last: {$ref: "#/components/schemas/DecimalOrNull"}
        unit: {type: [string, "null"]}
        readings: {type: integer}

    Point:
      type: array
      description: x and y, in pixels of the upright photo.
      items: {type: number}
      minItems: 2
      maxItems: 2

    Field:
      type: object
      description: templates.md says what each key means.
      required: [name, kind]
      properties:
        name: {type: string}
        kind: {type: string, enum: [drums, segments, number, text, needle]}
        unit: {type: string}
        pattern: {type: string}
        digits: {type: integer}
        decimals: {type: integer}
        region: {type: array, items: {$ref: "#/components/schemas/Point"}}
        center: {$ref: "#/components/schemas/Point"}
        min: {type: number}
        max: {type: number}
        alarm_min: {type: number}
        alarm_max: {type: number}
        service_every: {type: number}
        max_per_day: {type: number}
        cumulative: {type: boolean}
        identifies: {type: boolean}
        optional: {type: boolean}
        ignore_labels: {type: boolean}
        notation: {type: string, enum: [hours, exponent]}
        when: {type: object, additionalProperties: {type: string}}
        boxes: {type: array, items: {type: array, items: {type: number}}}
        resets: {enum: [true, false, always]}
        dials:
          type: array
          items:
            type: object
            required: [center, zero]
            properties:
              center: {$ref: "#/components/schemas/Point"}
              zero: {$ref: "#/components/schemas/Point"}
              clockwise: {type: boolean}
        marks:
          type: array
          items:
            type: object
            required: [at, value]
            properties:
              at: {$ref: "#/components/schemas/Point"}
              value: {type: number}

    Template:
      type: object
      description: A template file.
      required: [name, photo, fields]
      properties:
        name: {type: string}
        photo: {type: string}
        fields: {type: array, items: {$ref: "#/components/schemas/Field"}}
        checks: {type: array, items: {type: string}}
        medium: {$ref: "#/components/schemas/Medium"}
        mirrored: {type: boolean}
        references:
          type: array
          items:
            type: object
            required: [photo, fields]
            properties:
              photo: {type: string}
              fields:
                type: array
                items:
                  type: object
                  description: With the keys that give the field's place.
                  required: [name]
                  properties:
                    name: {type: string}
                  additionalProperties: true

    TemplateOverview:
      type: object
      required: [name, version, references, fields]
      properties:
        name: {type: string}
        version: {type: integer}
        references: {type: integer, description: How many photos it has}
        fields: {type: array, items: {$ref: "#/components/schemas/Field"}}

    Draft:
      type: object
      description: A photo that a template is being made of. The last three are kept.
      required: [id, width, height, tile, template]
      properties:
        id: {type: string}
        width: {type: integer}
        height: {type: integer}
        tile: {type: integer, description: The side of a tile}
        template: {anyOf: [{$ref: "#/components/schemas/Template"}, {type: "null"}]}
