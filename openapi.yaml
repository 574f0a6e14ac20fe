openapi: 3.1.0
info:
  title: match3
  description: |-
    An authoritative match-3 game server.

    A body is read as JSON whatever its `Content-Type`, and an unknown field or query parameter is refused. Answers never hold `null`, and later releases may add fields, kinds, codes and statuses. A 2xx answer to a change means that it is on disk.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: '1'
tags:
- name: games
  description: Create and play.
- name: passes
  description: New games with no signal.
- name: levels
  description: Levels by name, and how players fare on them.
- name: verify
  description: Prove what happened in a game.
- name: service
  description: Probes, metrics and this document.
paths:
  /analyze:
    post:
      tags:
      - games
      operationId: analyze
      summary: Find a board's matches and legal swaps
      description: |-
        Nothing is stored.

        On a server with keys, this needs a designer's key, an audit key or an API key.
      requestBody:
        content:
          application/json:
            example:
              tiles:
              - RRGR
              - B..Y
              - GGGB
            schema:
              $ref: '#/components/schemas/AnalyzeRequest'
        required: true
      responses:
        '200':
          description: The matches and the swaps.
          content:
            application/json:
              example:
                matches:
                - cells:
                  - row: 2
                    col: 0
                  - row: 2
                    col: 1
                  - row: 2
                    col: 2
                  color: G
                swaps:
                - from:
                    row: 0
                    col: 2
                  to:
                    row: 0
                    col: 3
                - from:
                    row: 2
                    col: 0
                  to:
                    row: 2
                    col: 1
                - from:
                    row: 2
                    col: 1
                  to:
                    row: 2
                    col: 2
              schema:
                $ref: '#/components/schemas/Analysis'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_board`'
          content:
            application/problem+json:
              examples:
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /export/records:
    get:
      tags:
      - verify
      operationId: export_records
      summary: List the records of all games, ended or not
      description: |-
        They come in the order in which the games were dealt. `match3 export records` reads these pages. As anywhere,
        a game that has not ended has no `seed`, unless it is offline.

        This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: reference
        description: Only the games that were created with this `reference`.
        in: query
        required: false
        schema:
          type: string
          maxLength: 128
      - name: level
        description: Only those of this name in the catalogue, in any version.
        in: query
        required: false
        schema:
          type: string
          maxLength: 64
      - name: status
        description: Only those that are `playing`, `out_of_moves`, `finished`, `won` or `lost`.
        in: query
        required: false
        schema:
          type: string
      - name: since
        description: Only those created at or after this time, such as `2026-01-15T12:00:00Z`. A date alone is its start in UTC.
        in: query
        required: false
        schema:
          type: string
      - name: until
        description: Only those created before this time.
        in: query
        required: false
        schema:
          type: string
      - name: cursor
        description: The `next_cursor` of the page before. Leave it out for the first page.
        in: query
        required: false
        schema:
          type: string
      - name: limit
        description: The default is 100. A page of very long games has fewer.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      responses:
        '200':
          description: A page of records.
          content:
            application/json:
              example:
                has_more: false
                next_cursor: x0000000000000001
                records:
                - commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level:
                    boosters:
                      hammer: 1
                    colors: 5
                    move_limit: 20
                    rules: 3
                    shape:
                    - RRGR
                    - B..Y
                    - YGPB
                  meta:
                    created_at: 2026-01-15T12:00:00.000Z
                    end_reason: player
                    ended_at: 2026-01-15T12:01:00.000Z
                    level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                    reference: player-17
                    seed_source: caller
                  moves:
                  - digest: 79a2be7152f1724a2915457da0d1527cdbe2c3d20aa7585084776f6c840e5c81
                    from:
                      row: 0
                      col: 2
                    kind: swap
                    meta:
                      played_at: 2026-01-15T12:00:05.000Z
                    score: 60
                    to:
                      row: 0
                      col: 3
                  - at:
                      row: 0
                      col: 0
                    booster: hammer
                    digest: 572d40f502c6f166ea41671c14aa9b597f301fb8492002da9dc3f78403aa316c
                    kind: boost
                    meta:
                      played_at: 2026-01-15T12:00:05.000Z
                    score: 80
                  - digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                    grant_id: order-17
                    kind: grant
                    meta:
                      played_at: 2026-01-15T12:00:05.000Z
                    moves: 5
                    score: 80
                  rules: 3
                  score: 80
                  seed: an-example-seed-of-32-characters
                  status: finished
              schema:
                $ref: '#/components/schemas/RecordPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /export/results:
    get:
      tags:
      - verify
      operationId: export_results
      summary: List the results of all games, ended or not
      description: |-
        They come in the order in which the games were dealt. `match3 export results` reads these pages.

        This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: reference
        description: Only the games that were created with this `reference`.
        in: query
        required: false
        schema:
          type: string
          maxLength: 128
      - name: level
        description: Only those of this name in the catalogue, in any version.
        in: query
        required: false
        schema:
          type: string
          maxLength: 64
      - name: status
        description: Only those that are `playing`, `out_of_moves`, `finished`, `won` or `lost`.
        in: query
        required: false
        schema:
          type: string
      - name: since
        description: Only those created at or after this time, such as `2026-01-15T12:00:00Z`. A date alone is its start in UTC.
        in: query
        required: false
        schema:
          type: string
      - name: until
        description: Only those created before this time.
        in: query
        required: false
        schema:
          type: string
      - name: cursor
        description: The `next_cursor` of the page before. Leave it out for the first page.
        in: query
        required: false
        schema:
          type: string
      - name: limit
        description: The default is 100. A page of very long games has fewer.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      responses:
        '200':
          description: A page of results.
          content:
            application/json:
              example:
                has_more: false
                next_cursor: x0000000000000001
                results:
                - boosters_used:
                    hammer: 1
                  created_at: 2026-01-15T12:00:00.000Z
                  end_reason: player
                  ended_at: 2026-01-15T12:01:00.000Z
                  granted:
                    boosters: {}
                    moves: 5
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  moves_left: 24
                  moves_played: 1
                  reference: player-17
                  score: 80
                  status: finished
                  turn: 3
              schema:
                $ref: '#/components/schemas/ResultPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /flow:
    post:
      tags:
      - levels
      operationId: flow
      summary: Find how tiles travel in a level
      description: |-
        Nothing is stored.

        On a server with keys, this needs a designer's key, an audit key or an API key.
      requestBody:
        content:
          application/json:
            example:
              gravity: slide
              shape:
              - '###'
              - '#.#'
              - '###'
            schema:
              $ref: '#/components/schemas/Level'
        required: true
      responses:
        '200':
          description: The flow.
          content:
            application/json:
              example:
                dry: []
                exits:
                - row: 2
                  col: 0
                - row: 2
                  col: 1
                - row: 2
                  col: 2
                falls:
                - from:
                    row: 0
                    col: 0
                  to:
                    row: 1
                    col: 0
                - from:
                    row: 0
                    col: 1
                  to:
                    row: 2
                    col: 1
                - from:
                    row: 0
                    col: 2
                  to:
                    row: 1
                    col: 2
                - from:
                    row: 1
                    col: 0
                  to:
                    row: 2
                    col: 0
                - from:
                    row: 1
                    col: 2
                  to:
                    row: 2
                    col: 2
                slides: []
                spawners:
                - row: 0
                  col: 0
                - row: 0
                  col: 1
                - row: 0
                  col: 2
              schema:
                $ref: '#/components/schemas/Flow'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_board`, `unknown_rules`'
          content:
            application/problem+json:
              examples:
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                unknown_rules:
                  $ref: '#/components/examples/unknown_rules'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games:
    delete:
      tags:
      - games
      operationId: erase_games
      summary: Erase a player
      description: |-
        Deletes every game with this `reference`, live or ended, and every pass. It is harmless to repeat, and after an error some may be gone.

        This needs an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: reference
        description: As the games were created with.
        in: query
        required: true
        schema:
          type: string
          maxLength: 128
          minLength: 1
      responses:
        '200':
          description: How many are gone.
          content:
            application/json:
              example:
                deleted: 1
                has_more: false
              schema:
                $ref: '#/components/schemas/Erased'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
    get:
      tags:
      - verify
      operationId: list_games
      summary: List games, newest first
      description: This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: reference
        description: Only the games that were created with this `reference`.
        in: query
        required: false
        schema:
          type: string
          maxLength: 128
      - name: level
        description: Only those of this name in the catalogue, in any version.
        in: query
        required: false
        schema:
          type: string
          maxLength: 64
      - name: status
        description: Only those that are `playing`, `out_of_moves`, `finished`, `won` or `lost`.
        in: query
        required: false
        schema:
          type: string
      - name: since
        description: Only those created at or after this time, such as `2026-01-15T12:00:00Z`. A date alone is its start in UTC.
        in: query
        required: false
        schema:
          type: string
      - name: until
        description: Only those created before this time.
        in: query
        required: false
        schema:
          type: string
      - name: cursor
        description: The `next_cursor` of the page before. Leave it out for the first page.
        in: query
        required: false
        schema:
          type: string
      - name: limit
        description: The default is 100. A page of very long games has fewer.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      responses:
        '200':
          description: A page of games.
          content:
            application/json:
              example:
                games:
                - board:
                    specials: []
                    tiles:
                    - RRGR
                    - B..Y
                    - YGPB
                  boosters:
                    row: 0
                    column: 0
                    free_swap: 0
                    hammer: 1
                    shuffle: 0
                  colors: 5
                  cols: 4
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  created_at: 2026-01-15T12:00:00.000Z
                  digest: b04b3a83ae654a39e5e6e38884bd7afe7f839b0e3861a2161b45da7e8a40453d
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  moves_left: 20
                  reference: player-17
                  rows: 3
                  rules: 3
                  score: 0
                  seed_source: caller
                  status: playing
                  turn: 0
                has_more: false
                next_cursor: g0000000000000001
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
    post:
      tags:
      - games
      operationId: create_game
      summary: Create a game
      description: |-
        Deals a board with no match and at least one legal swap.

        With a pass's token, send only `number`, `level`, `level_hash`, `moves` and `finish`. Sending a game again is safe, and so
        is a longer one. A `number` alone gives that game up.

        A designer's key creates a trial, which takes no `reference` and no grant. It counts in no statistics, and is in no list, feed or export.

        On a server with keys, this needs a pass's token, a designer's key or an API key.
      parameters:
      - name: Idempotency-Key
        description: Random text. With the same key and body, a retry gets the first answer and creates nothing.
        in: header
        required: false
        schema:
          type: string
          maxLength: 255
          minLength: 16
      requestBody:
        content:
          application/json:
            example:
              boosters:
                hammer: 1
              move_limit: 20
              reference: player-17
              seed: an-example-seed-of-32-characters
              shape:
              - RRGR
              - B..Y
              - YGPB
            schema:
              $ref: '#/components/schemas/NewGame'
        required: true
      responses:
        '201':
          description: The game.
          content:
            application/json:
              example:
                board:
                  specials: []
                  tiles:
                  - RRGR
                  - B..Y
                  - YGPB
                boosters:
                  row: 0
                  column: 0
                  free_swap: 0
                  hammer: 1
                  shuffle: 0
                colors: 5
                cols: 4
                commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                created_at: 2026-01-15T12:00:00.000Z
                digest: b04b3a83ae654a39e5e6e38884bd7afe7f839b0e3861a2161b45da7e8a40453d
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                moves_left: 20
                reference: player-17
                rows: 3
                rules: 3
                score: 0
                seed_source: caller
                status: playing
                token: an-opaque-token
                turn: 0
              schema:
                $ref: '#/components/schemas/Game'
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
            Location:
              description: The game's path.
              schema:
                type: string
          links:
            boost:
              operationId: boost
              parameters:
                id: $response.body#/id
            delete_game:
              operationId: delete_game
              parameters:
                id: $response.body#/id
            finish_game:
              operationId: finish_game
              parameters:
                id: $response.body#/id
            get_game:
              operationId: get_game
              parameters:
                id: $response.body#/id
            get_hints:
              operationId: get_hints
              parameters:
                id: $response.body#/id
            get_record:
              operationId: get_record
              parameters:
                id: $response.body#/id
            grant:
              operationId: grant
              parameters:
                id: $response.body#/id
            issue_token:
              operationId: issue_token
              parameters:
                id: $response.body#/id
            list_turns:
              operationId: list_turns
              parameters:
                id: $response.body#/id
            send_moves:
              operationId: send_moves
              parameters:
                id: $response.body#/id
            start_game:
              operationId: start_game
              parameters:
                id: $response.body#/id
            swap:
              operationId: swap
              parameters:
                id: $response.body#/id
            tap:
              operationId: tap
              parameters:
                id: $response.body#/id
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`level_not_found`, `pass_not_found`'
          content:
            application/problem+json:
              examples:
                level_not_found:
                  $ref: '#/components/examples/level_not_found'
                pass_not_found:
                  $ref: '#/components/examples/pass_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `out_of_moves`, `not_offline`, `wrong_number`, `pass_closed`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                not_offline:
                  $ref: '#/components/examples/not_offline'
                out_of_moves:
                  $ref: '#/components/examples/out_of_moves'
                pass_closed:
                  $ref: '#/components/examples/pass_closed'
                wrong_number:
                  $ref: '#/components/examples/wrong_number'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_board`, `weak_seed`, `board_has_matches`, `no_legal_swap`, `unknown_rules`, `idempotency_mismatch`, `off_board`, `not_adjacent`, `hole`, `immovable`, `no_match`, `no_booster`, `no_power_up`, `no_effect`, `false_claim`, `over_allowance`'
          content:
            application/problem+json:
              examples:
                board_has_matches:
                  $ref: '#/components/examples/board_has_matches'
                false_claim:
                  $ref: '#/components/examples/false_claim'
                hole:
                  $ref: '#/components/examples/hole'
                idempotency_mismatch:
                  $ref: '#/components/examples/idempotency_mismatch'
                immovable:
                  $ref: '#/components/examples/immovable'
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_booster:
                  $ref: '#/components/examples/no_booster'
                no_effect:
                  $ref: '#/components/examples/no_effect'
                no_legal_swap:
                  $ref: '#/components/examples/no_legal_swap'
                no_match:
                  $ref: '#/components/examples/no_match'
                no_power_up:
                  $ref: '#/components/examples/no_power_up'
                not_adjacent:
                  $ref: '#/components/examples/not_adjacent'
                off_board:
                  $ref: '#/components/examples/off_board'
                over_allowance:
                  $ref: '#/components/examples/over_allowance'
                unknown_rules:
                  $ref: '#/components/examples/unknown_rules'
                weak_seed:
                  $ref: '#/components/examples/weak_seed'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}:
    delete:
      tags:
      - games
      operationId: delete_game
      summary: Delete a game
      description: |-
        Erases the game and its moves from memory and storage.

        On a server with keys, this needs an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: The game is gone.
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
    get:
      tags:
      - games
      operationId: get_game
      summary: Read a game
      description: On a server with keys, this needs the game's token, a token that watches it, its pass's token, a designer's key if it is a trial, an audit key or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game.
          content:
            application/json:
              example:
                board:
                  specials: []
                  tiles:
                  - RRGR
                  - B..Y
                  - YGPB
                boosters:
                  row: 0
                  column: 0
                  free_swap: 0
                  hammer: 1
                  shuffle: 0
                colors: 5
                cols: 4
                commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                created_at: 2026-01-15T12:00:00.000Z
                digest: b04b3a83ae654a39e5e6e38884bd7afe7f839b0e3861a2161b45da7e8a40453d
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                moves_left: 20
                reference: player-17
                rows: 3
                rules: 3
                score: 0
                seed_source: caller
                status: playing
                turn: 0
              schema:
                $ref: '#/components/schemas/Game'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_started`'
          content:
            application/problem+json:
              examples:
                not_started:
                  $ref: '#/components/examples/not_started'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/boost:
    post:
      tags:
      - games
      operationId: boost
      summary: Use a booster
      description: |-
        It comes from the game's own stock, and takes a turn but costs no move.

        On a server with keys, this needs the game's token, its pass's token, a designer's key if it is a trial or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            example:
              at:
                row: 0
                col: 0
              booster: hammer
              expected_turn: 1
            schema:
              $ref: '#/components/schemas/BoostRequest'
        required: true
      responses:
        '200':
          description: The turn.
          content:
            application/json:
              example:
                game:
                  board:
                    specials: []
                    tiles:
                    - RPPG
                    - P..Y
                    - BGYB
                  boosters:
                    row: 0
                    column: 0
                    free_swap: 0
                    hammer: 0
                    shuffle: 0
                  colors: 5
                  cols: 4
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  created_at: 2026-01-15T12:00:00.000Z
                  digest: 572d40f502c6f166ea41671c14aa9b597f301fb8492002da9dc3f78403aa316c
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  moves_left: 19
                  reference: player-17
                  rows: 3
                  rules: 3
                  score: 80
                  seed_source: caller
                  status: playing
                  turn: 2
                move:
                  at:
                    row: 0
                    col: 0
                  booster: hammer
                  kind: boost
                points: 20
                shuffle:
                - from:
                    row: 0
                    col: 1
                  tile: R
                  to:
                    row: 0
                    col: 0
                - from:
                    row: 0
                    col: 0
                  tile: P
                  to:
                    row: 0
                    col: 1
                - from:
                    row: 1
                    col: 3
                  tile: P
                  to:
                    row: 0
                    col: 2
                - from:
                    row: 0
                    col: 3
                  tile: G
                  to:
                    row: 0
                    col: 3
                - from:
                    row: 2
                    col: 0
                  tile: P
                  to:
                    row: 1
                    col: 0
                - from:
                    row: 0
                    col: 2
                  tile: Y
                  to:
                    row: 1
                    col: 3
                - from:
                    row: 1
                    col: 0
                  tile: B
                  to:
                    row: 2
                    col: 0
                - from:
                    row: 2
                    col: 3
                  tile: G
                  to:
                    row: 2
                    col: 1
                - from:
                    row: 2
                    col: 2
                  tile: Y
                  to:
                    row: 2
                    col: 2
                - from:
                    row: 2
                    col: 1
                  tile: B
                  to:
                    row: 2
                    col: 3
                shuffled: true
                steps:
                - blasts:
                  - at:
                      row: 0
                      col: 0
                    cells:
                    - row: 0
                      col: 0
                    kind: hammer
                  board:
                    specials: []
                    tiles:
                    - PRYG
                    - B..P
                    - PBYG
                  cleared:
                  - row: 0
                    col: 0
                  falls: []
                  matches: []
                  points: 20
                  spawns:
                  - at:
                      row: 0
                      col: 0
                    tile: P
              schema:
                $ref: '#/components/schemas/Turn'
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_turn`, `game_over`, `out_of_moves`, `not_started`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                not_started:
                  $ref: '#/components/examples/not_started'
                out_of_moves:
                  $ref: '#/components/examples/out_of_moves'
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `off_board`, `not_adjacent`, `hole`, `immovable`, `no_booster`, `no_effect`'
          content:
            application/problem+json:
              examples:
                hole:
                  $ref: '#/components/examples/hole'
                immovable:
                  $ref: '#/components/examples/immovable'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_booster:
                  $ref: '#/components/examples/no_booster'
                no_effect:
                  $ref: '#/components/examples/no_effect'
                not_adjacent:
                  $ref: '#/components/examples/not_adjacent'
                off_board:
                  $ref: '#/components/examples/off_board'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`, `too_soon`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                too_soon:
                  $ref: '#/components/examples/too_soon'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/finish:
    post:
      tags:
      - games
      operationId: finish_game
      summary: End a game
      description: |-
        This is not a turn, and is harmless to repeat. The game's record then shows its seed.

        On a server with keys, this needs the game's token, its pass's token, a designer's key if it is a trial or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            example:
              expected_turn: 3
            schema:
              $ref: '#/components/schemas/FinishRequest'
      responses:
        '200':
          description: The game, ended.
          content:
            application/json:
              example:
                board:
                  specials: []
                  tiles:
                  - RPPG
                  - P..Y
                  - BGYB
                boosters:
                  row: 0
                  column: 0
                  free_swap: 0
                  hammer: 0
                  shuffle: 0
                colors: 5
                cols: 4
                commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                created_at: 2026-01-15T12:00:00.000Z
                digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                end_reason: player
                ended_at: 2026-01-15T12:01:00.000Z
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                moves_left: 24
                reference: player-17
                rows: 3
                rules: 3
                score: 80
                seed_source: caller
                status: finished
                turn: 3
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_turn`, `game_over`, `not_started`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                not_started:
                  $ref: '#/components/examples/not_started'
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/grants:
    post:
      tags:
      - games
      operationId: grant
      summary: Grant moves, boosters or specials
      description: |-
        A `grant_id` pays once in a game, and an `order_id` once for good. A repeat gets the first answer. With other
        amounts, or for an order in another game, it is `idempotency_mismatch`.

        On a server with keys, this needs an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            example:
              moves: 5
              order_id: order-17
            schema:
              $ref: '#/components/schemas/GrantRequest'
        required: true
      responses:
        '200':
          description: The turn.
          content:
            application/json:
              example:
                game:
                  board:
                    specials: []
                    tiles:
                    - RPPG
                    - P..Y
                    - BGYB
                  boosters:
                    row: 0
                    column: 0
                    free_swap: 0
                    hammer: 0
                    shuffle: 0
                  colors: 5
                  cols: 4
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  created_at: 2026-01-15T12:00:00.000Z
                  digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  moves_left: 24
                  reference: player-17
                  rows: 3
                  rules: 3
                  score: 80
                  seed_source: caller
                  status: playing
                  turn: 3
                move:
                  grant_id: order-17
                  kind: grant
                  moves: 5
                points: 0
                shuffled: false
                steps: []
              schema:
                $ref: '#/components/schemas/Turn'
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `not_started`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                not_started:
                  $ref: '#/components/examples/not_started'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `idempotency_mismatch`, `no_effect`'
          content:
            application/problem+json:
              examples:
                idempotency_mismatch:
                  $ref: '#/components/examples/idempotency_mismatch'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_effect:
                  $ref: '#/components/examples/no_effect'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/hints:
    get:
      tags:
      - games
      operationId: get_hints
      summary: List the legal swaps and taps
      description: |-
        Each comes once, best first: a win, then what avoids a loss, serves the goals, makes specials and clears most. The order never looks at refills.
        The list is empty unless the game is `playing`.

        On a server with keys, this needs the game's token, a token that watches it, its pass's token, a designer's key if it is a trial, an audit key or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The swaps.
          content:
            application/json:
              example:
                swaps:
                - from:
                    row: 0
                    col: 2
                  to:
                    row: 0
                    col: 3
              schema:
                $ref: '#/components/schemas/Hints'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_started`'
          content:
            application/problem+json:
              examples:
                not_started:
                  $ref: '#/components/examples/not_started'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/moves:
    post:
      tags:
      - games
      operationId: send_moves
      summary: Send the moves of an offline game
      description: |-
        All are committed, or none; a refusal has the move's `index`. Sending again is safe, and so is a longer batch
        that begins with moves that have landed. They are played after any grant of moves or boosters that has come
        meanwhile. A grant among them needs an API key, or a pass's token, whose allowance then pays for it.

        On a server with keys, this needs the game's token, its pass's token, a designer's key if it is a trial or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            example:
              expected_turn: 0
              finish: true
              moves:
              - from:
                  row: 0
                  col: 2
                score: 60
                to:
                  row: 0
                  col: 3
            schema:
              $ref: '#/components/schemas/MovesRequest'
        required: true
      responses:
        '200':
          description: The game after them.
          content:
            application/json:
              example:
                game:
                  board:
                    specials: []
                    tiles:
                    - GPBG
                    - G..B
                    - YBYY
                  colors: 5
                  cols: 4
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  created_at: 2026-01-15T12:00:00.000Z
                  digest: c4c377c46397c491a9f069330b6f831a6f7e1ed9a59bbdefbaf1721975664fbc
                  end_reason: player
                  ended_at: 2026-01-15T12:01:00.000Z
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: e3db3a269805703f49326015290e1a6530e9433541dda8037c7ad38b36106de2
                  offline: true
                  rows: 3
                  rules: 3
                  score: 60
                  seed_source: caller
                  status: finished
                  turn: 1
              schema:
                $ref: '#/components/schemas/MovesAnswer'
          headers:
            Idempotent-Replayed:
              description: '`true` if all of it had landed before.'
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`, `pass_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
                pass_not_found:
                  $ref: '#/components/examples/pass_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_turn`, `game_over`, `out_of_moves`, `not_offline`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                not_offline:
                  $ref: '#/components/examples/not_offline'
                out_of_moves:
                  $ref: '#/components/examples/out_of_moves'
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `off_board`, `not_adjacent`, `hole`, `immovable`, `no_match`, `no_booster`, `no_power_up`, `no_effect`, `false_claim`, `over_allowance`'
          content:
            application/problem+json:
              examples:
                false_claim:
                  $ref: '#/components/examples/false_claim'
                hole:
                  $ref: '#/components/examples/hole'
                immovable:
                  $ref: '#/components/examples/immovable'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_booster:
                  $ref: '#/components/examples/no_booster'
                no_effect:
                  $ref: '#/components/examples/no_effect'
                no_match:
                  $ref: '#/components/examples/no_match'
                no_power_up:
                  $ref: '#/components/examples/no_power_up'
                not_adjacent:
                  $ref: '#/components/examples/not_adjacent'
                off_board:
                  $ref: '#/components/examples/off_board'
                over_allowance:
                  $ref: '#/components/examples/over_allowance'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/record:
    get:
      tags:
      - verify
      operationId: get_record
      summary: Read a game's record
      description: |-
        It has `seed` once the game has ended. A token never sees a seed that the caller chose, and a server with no keys
        does not show one while a live game shares it.

        On a server with keys, this needs the game's token, a token that watches it, its pass's token, a designer's key if it is a trial, an audit key or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: reveal_seed
        description: Shows the seed of a game that has not ended. It is logged, and ignored without an API key.
        in: query
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: The record.
          content:
            application/json:
              example:
                commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                level:
                  boosters:
                    hammer: 1
                  colors: 5
                  move_limit: 20
                  rules: 3
                  shape:
                  - RRGR
                  - B..Y
                  - YGPB
                meta:
                  created_at: 2026-01-15T12:00:00.000Z
                  end_reason: player
                  ended_at: 2026-01-15T12:01:00.000Z
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  reference: player-17
                  seed_source: caller
                moves:
                - digest: 79a2be7152f1724a2915457da0d1527cdbe2c3d20aa7585084776f6c840e5c81
                  from:
                    row: 0
                    col: 2
                  kind: swap
                  meta:
                    played_at: 2026-01-15T12:00:05.000Z
                  score: 60
                  to:
                    row: 0
                    col: 3
                - at:
                    row: 0
                    col: 0
                  booster: hammer
                  digest: 572d40f502c6f166ea41671c14aa9b597f301fb8492002da9dc3f78403aa316c
                  kind: boost
                  meta:
                    played_at: 2026-01-15T12:00:05.000Z
                  score: 80
                - digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                  grant_id: order-17
                  kind: grant
                  meta:
                    played_at: 2026-01-15T12:00:05.000Z
                  moves: 5
                  score: 80
                rules: 3
                score: 80
                seed: an-example-seed-of-32-characters
                status: finished
              schema:
                $ref: '#/components/schemas/Record'
          links:
            replay:
              operationId: replay
              requestBody: $response.body
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_started`'
          content:
            application/problem+json:
              examples:
                not_started:
                  $ref: '#/components/examples/not_started'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/start:
    post:
      tags:
      - games
      operationId: start_game
      summary: Start a game's clock
      description: |-
        A game with a `time_limit` shows its board only from here on. It is harmless to repeat, and on any other game.

        On a server with keys, this needs the game's token, its pass's token, a designer's key if it is a trial or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game.
          content:
            application/json:
              example:
                board:
                  specials: []
                  tiles:
                  - RRGR
                  - B..Y
                  - YGPB
                colors: 5
                cols: 4
                commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                created_at: 2026-01-15T12:00:00.000Z
                digest: 762d80a43f0160592028d912a6e5c6beac8228f290d614132e44af33367b22c3
                ends_at: 2026-01-15T12:01:00.000Z
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                level_hash: eb6ee75f6f1872c3914a048448f63343ae296c661408f978f49b5871e6088bed
                rows: 3
                rules: 3
                score: 0
                seed_source: caller
                status: playing
                time_left_ms: 60000
                turn: 0
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/swap:
    post:
      tags:
      - games
      operationId: swap
      summary: Swap two tiles
      description: |-
        Answers with every step of the cascade. If turn `expected_turn` was already played with this same
        move, the first answer comes again and nothing is played.

        On a server with keys, this needs the game's token, its pass's token, a designer's key if it is a trial or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            example:
              expected_turn: 0
              from:
                row: 0
                col: 2
              to:
                row: 0
                col: 3
            schema:
              $ref: '#/components/schemas/SwapRequest'
        required: true
      responses:
        '200':
          description: The turn.
          content:
            application/json:
              example:
                game:
                  board:
                    specials: []
                    tiles:
                    - BRYG
                    - B..P
                    - PBYG
                  boosters:
                    row: 0
                    column: 0
                    free_swap: 0
                    hammer: 1
                    shuffle: 0
                  colors: 5
                  cols: 4
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  created_at: 2026-01-15T12:00:00.000Z
                  digest: 79a2be7152f1724a2915457da0d1527cdbe2c3d20aa7585084776f6c840e5c81
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  moves_left: 19
                  reference: player-17
                  rows: 3
                  rules: 3
                  score: 60
                  seed_source: caller
                  status: playing
                  turn: 1
                move:
                  from:
                    row: 0
                    col: 2
                  kind: swap
                  to:
                    row: 0
                    col: 3
                points: 60
                shuffle:
                - from:
                    row: 0
                    col: 2
                  tile: B
                  to:
                    row: 0
                    col: 0
                - from:
                    row: 0
                    col: 0
                  tile: R
                  to:
                    row: 0
                    col: 1
                - from:
                    row: 1
                    col: 3
                  tile: Y
                  to:
                    row: 0
                    col: 2
                - from:
                    row: 0
                    col: 3
                  tile: G
                  to:
                    row: 0
                    col: 3
                - from:
                    row: 1
                    col: 0
                  tile: B
                  to:
                    row: 1
                    col: 0
                - from:
                    row: 0
                    col: 1
                  tile: P
                  to:
                    row: 1
                    col: 3
                - from:
                    row: 2
                    col: 2
                  tile: P
                  to:
                    row: 2
                    col: 0
                - from:
                    row: 2
                    col: 3
                  tile: B
                  to:
                    row: 2
                    col: 1
                - from:
                    row: 2
                    col: 0
                  tile: Y
                  to:
                    row: 2
                    col: 2
                - from:
                    row: 2
                    col: 1
                  tile: G
                  to:
                    row: 2
                    col: 3
                shuffled: true
                steps:
                - board:
                    specials: []
                    tiles:
                    - RPBG
                    - B..Y
                    - YGPB
                  cleared:
                  - row: 0
                    col: 0
                  - row: 0
                    col: 1
                  - row: 0
                    col: 2
                  falls: []
                  matches:
                  - cells:
                    - row: 0
                      col: 0
                    - row: 0
                      col: 1
                    - row: 0
                      col: 2
                    color: R
                  points: 60
                  spawns:
                  - at:
                      row: 0
                      col: 0
                    tile: R
                  - at:
                      row: 0
                      col: 1
                    tile: P
                  - at:
                      row: 0
                      col: 2
                    tile: B
              schema:
                $ref: '#/components/schemas/Turn'
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_turn`, `game_over`, `out_of_moves`, `not_started`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                not_started:
                  $ref: '#/components/examples/not_started'
                out_of_moves:
                  $ref: '#/components/examples/out_of_moves'
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `off_board`, `not_adjacent`, `hole`, `immovable`, `no_match`'
          content:
            application/problem+json:
              examples:
                hole:
                  $ref: '#/components/examples/hole'
                immovable:
                  $ref: '#/components/examples/immovable'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_match:
                  $ref: '#/components/examples/no_match'
                not_adjacent:
                  $ref: '#/components/examples/not_adjacent'
                off_board:
                  $ref: '#/components/examples/off_board'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`, `too_soon`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                too_soon:
                  $ref: '#/components/examples/too_soon'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/tap:
    post:
      tags:
      - games
      operationId: tap
      summary: Fire a power-up
      description: |-
        In a level with `power_ups`. It costs a move, as a swap does.

        On a server with keys, this needs the game's token, its pass's token, a designer's key if it is a trial or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            example:
              at:
                row: 0
                col: 1
              expected_turn: 0
            schema:
              $ref: '#/components/schemas/TapRequest'
        required: true
      responses:
        '200':
          description: The turn.
          content:
            application/json:
              example:
                game:
                  board:
                    specials: []
                    tiles:
                    - PYBR
                    - G..R
                    - YBRP
                  colors: 5
                  cols: 4
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  created_at: 2026-01-15T12:00:00.000Z
                  digest: 6b597ff3f8023adf3ee5e12e84ecb380a875a1f29f38f8ef81fdf6ab6e6f3b3a
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: 81977d491ede829845a7109f46b6cd3c66f5c1dceecaa89f5c623d6b69f3973a
                  moves_left: 19
                  rows: 3
                  rules: 3
                  score: 40
                  seed_source: caller
                  status: playing
                  turn: 1
                move:
                  at:
                    row: 0
                    col: 1
                  kind: tap
                points: 40
                shuffle:
                - from:
                    row: 0
                    col: 1
                  tile: P
                  to:
                    row: 0
                    col: 0
                - from:
                    row: 1
                    col: 3
                  tile: Y
                  to:
                    row: 0
                    col: 1
                - from:
                    row: 1
                    col: 0
                  tile: B
                  to:
                    row: 0
                    col: 2
                - from:
                    row: 0
                    col: 0
                  tile: R
                  to:
                    row: 0
                    col: 3
                - from:
                    row: 0
                    col: 2
                  tile: G
                  to:
                    row: 1
                    col: 0
                - from:
                    row: 0
                    col: 3
                  tile: R
                  to:
                    row: 1
                    col: 3
                - from:
                    row: 2
                    col: 0
                  tile: Y
                  to:
                    row: 2
                    col: 0
                - from:
                    row: 2
                    col: 3
                  tile: B
                  to:
                    row: 2
                    col: 1
                - from:
                    row: 2
                    col: 1
                  tile: R
                  to:
                    row: 2
                    col: 2
                - from:
                    row: 2
                    col: 2
                  tile: P
                  to:
                    row: 2
                    col: 3
                shuffled: true
                steps:
                - blasts:
                  - at:
                      row: 0
                      col: 1
                    cells:
                    - row: 0
                      col: 1
                    - row: 2
                      col: 1
                    kind: column
                  board:
                    specials: []
                    tiles:
                    - RPGR
                    - B..Y
                    - YRPB
                  cleared:
                  - row: 0
                    col: 1
                  - row: 2
                    col: 1
                  falls: []
                  matches: []
                  points: 40
                  spawns:
                  - at:
                      row: 2
                      col: 1
                    tile: R
                  - at:
                      row: 0
                      col: 1
                    tile: P
              schema:
                $ref: '#/components/schemas/Turn'
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`stale_turn`, `game_over`, `out_of_moves`, `not_started`'
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                not_started:
                  $ref: '#/components/examples/not_started'
                out_of_moves:
                  $ref: '#/components/examples/out_of_moves'
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `off_board`, `hole`, `immovable`, `no_power_up`'
          content:
            application/problem+json:
              examples:
                hole:
                  $ref: '#/components/examples/hole'
                immovable:
                  $ref: '#/components/examples/immovable'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_power_up:
                  $ref: '#/components/examples/no_power_up'
                off_board:
                  $ref: '#/components/examples/off_board'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`, `too_soon`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                too_soon:
                  $ref: '#/components/examples/too_soon'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /games/{id}/token:
    post:
      tags:
      - games
      operationId: issue_token
      summary: Get a game's token again, or one that only watches
      description: This needs an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            example:
              watch: true
            schema:
              $ref: '#/components/schemas/TokenRequest'
      responses:
        '200':
          description: The token.
          content:
            application/json:
              example:
                token: an-opaque-token
              schema:
                $ref: '#/components/schemas/Token'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /games/{id}/turns:
    get:
      tags:
      - games
      operationId: list_turns
      summary: List the turns that a client missed
      description: |-
        Each is as it was first answered. With `wait`, this follows a game that is being played elsewhere.

        On a server with keys, this needs the game's token, a token that watches it, its pass's token, a designer's key if it is a trial, an audit key or an API key.
      parameters:
      - name: id
        description: The game's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: after
        description: The last `turn` that you have seen. The default is 0.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: limit
        description: The default is 100. A page of very long turns has fewer.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: wait
        description: If there is no such turn yet, how many seconds to wait for one, or for the end. The default is 0.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 60
          minimum: 0
      responses:
        '200':
          description: The turns, in order.
          content:
            application/json:
              example:
                first_board:
                  specials: []
                  tiles:
                  - RRGR
                  - B..Y
                  - YGPB
                has_more: false
                turns:
                - game:
                    board:
                      specials: []
                      tiles:
                      - BRYG
                      - B..P
                      - PBYG
                    boosters:
                      row: 0
                      column: 0
                      free_swap: 0
                      hammer: 1
                      shuffle: 0
                    colors: 5
                    cols: 4
                    commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                    created_at: 2026-01-15T12:00:00.000Z
                    digest: 79a2be7152f1724a2915457da0d1527cdbe2c3d20aa7585084776f6c840e5c81
                    id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                    level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                    moves_left: 19
                    reference: player-17
                    rows: 3
                    rules: 3
                    score: 60
                    seed_source: caller
                    status: playing
                    turn: 1
                  move:
                    from:
                      row: 0
                      col: 2
                    kind: swap
                    to:
                      row: 0
                      col: 3
                  points: 60
                  shuffle:
                  - from:
                      row: 0
                      col: 2
                    tile: B
                    to:
                      row: 0
                      col: 0
                  - from:
                      row: 0
                      col: 0
                    tile: R
                    to:
                      row: 0
                      col: 1
                  - from:
                      row: 1
                      col: 3
                    tile: Y
                    to:
                      row: 0
                      col: 2
                  - from:
                      row: 0
                      col: 3
                    tile: G
                    to:
                      row: 0
                      col: 3
                  - from:
                      row: 1
                      col: 0
                    tile: B
                    to:
                      row: 1
                      col: 0
                  - from:
                      row: 0
                      col: 1
                    tile: P
                    to:
                      row: 1
                      col: 3
                  - from:
                      row: 2
                      col: 2
                    tile: P
                    to:
                      row: 2
                      col: 0
                  - from:
                      row: 2
                      col: 3
                    tile: B
                    to:
                      row: 2
                      col: 1
                  - from:
                      row: 2
                      col: 0
                    tile: Y
                    to:
                      row: 2
                      col: 2
                  - from:
                      row: 2
                      col: 1
                    tile: G
                    to:
                      row: 2
                      col: 3
                  shuffled: true
                  steps:
                  - board:
                      specials: []
                      tiles:
                      - RPBG
                      - B..Y
                      - YGPB
                    cleared:
                    - row: 0
                      col: 0
                    - row: 0
                      col: 1
                    - row: 0
                      col: 2
                    falls: []
                    matches:
                    - cells:
                      - row: 0
                        col: 0
                      - row: 0
                        col: 1
                      - row: 0
                        col: 2
                      color: R
                    points: 60
                    spawns:
                    - at:
                        row: 0
                        col: 0
                      tile: R
                    - at:
                        row: 0
                        col: 1
                      tile: P
                    - at:
                        row: 0
                        col: 2
                      tile: B
              schema:
                $ref: '#/components/schemas/TurnPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`'
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_started`'
          content:
            application/problem+json:
              examples:
                not_started:
                  $ref: '#/components/examples/not_started'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /healthz:
    get:
      tags:
      - service
      operationId: health
      summary: Check that the process answers
      description: |-
        For a liveness probe. It does not touch the database.

        This needs no credential.
      responses:
        '200':
          description: It does.
          content:
            application/json:
              example:
                status: ok
              schema:
                $ref: '#/components/schemas/Health'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
  /level.schema.json:
    get:
      tags:
      - service
      operationId: level_schema
      summary: Read a level's JSON Schema
      description: |-
        Name it in a level's `$schema`, and a text editor completes and checks the level.

        This needs no credential.
      responses:
        '200':
          description: The schema.
          content:
            application/json:
              example:
                title: A match3 level
              schema:
                type: object
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
  /levels:
    get:
      tags:
      - levels
      operationId: list_levels
      summary: List the catalogue
      description: |-
        Each name comes with its newest version, in the order of their bytes. A pass's token gets the names that its pass
        is for, and with `full` only those that can be played offline, without their `meta.notes`.

        On a server with keys, this needs a pass's token, a designer's key, an audit key or an API key.
      parameters:
      - name: cursor
        description: The `next_cursor` of the page before. Leave it out to start at the first name.
        in: query
        required: false
        schema:
          type: string
      - name: limit
        description: The default is 100.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: full
        description: Gives each `level` too. A page of very large levels then has fewer.
        in: query
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: A page of names.
          content:
            application/json:
              example:
                has_more: false
                levels:
                - name: first-steps
                  level_hash: ca6178fa7ce8e7091d43e5d523f7bd85a3bb9625f7f91f31db401893c40f3236
                  pushed_at: 2026-01-15T12:00:00.000Z
                next_cursor: first-steps
              schema:
                $ref: '#/components/schemas/LevelPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`pass_not_found`'
          content:
            application/problem+json:
              examples:
                pass_not_found:
                  $ref: '#/components/examples/pass_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /levels/{name}:
    delete:
      tags:
      - levels
      operationId: delete_level
      summary: Delete a level
      description: |-
        Its versions and their statistics go. Its games stay, and can be played on.

        On a server with keys, this needs an API key.
      parameters:
      - name: name
        description: The level's name.
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
      - name: If-Match
        description: The `ETag` that you read. If someone has changed the level since, it stays.
        in: header
        required: false
        schema:
          type: string
      responses:
        '204':
          description: The name is gone.
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`level_not_found`'
          content:
            application/problem+json:
              examples:
                level_not_found:
                  $ref: '#/components/examples/level_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`level_changed`'
          content:
            application/problem+json:
              examples:
                level_changed:
                  $ref: '#/components/examples/level_changed'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
    get:
      tags:
      - levels
      operationId: get_level
      summary: Read a level and its versions
      description: On a server with keys, this needs a designer's key, an audit key or an API key.
      parameters:
      - name: name
        description: The level's name.
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
      - name: level_hash
        description: The version to read. The default is the newest.
        in: query
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The level.
          content:
            application/json:
              example:
                name: first-steps
                level:
                  colors: 5
                  goals:
                  - count: 60
                    kind: score
                  move_limit: 5
                  refills: BBY
                  rules: 3
                  shape:
                  - RRGR
                  stars:
                  - 60
                  - 500
                level_hash: ca6178fa7ce8e7091d43e5d523f7bd85a3bb9625f7f91f31db401893c40f3236
                pushed_at: 2026-01-15T12:00:00.000Z
                versions:
                - level_hash: ca6178fa7ce8e7091d43e5d523f7bd85a3bb9625f7f91f31db401893c40f3236
                  pushed_at: 2026-01-15T12:00:00.000Z
              schema:
                $ref: '#/components/schemas/CatalogueEntry'
          headers:
            ETag:
              description: Names the newest version. Send it as `If-Match` when you store a change.
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`level_not_found`'
          content:
            application/problem+json:
              examples:
                level_not_found:
                  $ref: '#/components/examples/level_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
    put:
      tags:
      - levels
      operationId: put_level
      summary: Store a level
      description: |-
        It becomes the name's newest version, unless it is that already. Games in play keep theirs. An earlier
        version that is stored again becomes the newest, and keeps its statistics. Comments in the body are added to `meta.notes`.

        On a server with keys, this needs a designer's key or an API key.
      parameters:
      - name: name
        description: The level's name.
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
      - name: If-Match
        description: The `ETag` that you read. If someone has changed the level since, it is not stored.
        in: header
        required: false
        schema:
          type: string
      - name: If-None-Match
        description: '`*` stores the level only if its name is new.'
        in: header
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            example:
              goals:
              - count: 60
                kind: score
              move_limit: 5
              refills: BBY
              shape:
              - RRGR
              stars:
              - 60
              - 500
            schema:
              $ref: '#/components/schemas/Level'
        required: true
      responses:
        '200':
          description: The version.
          content:
            application/json:
              example:
                name: first-steps
                changed: true
                level_hash: ca6178fa7ce8e7091d43e5d523f7bd85a3bb9625f7f91f31db401893c40f3236
                pushed_at: 2026-01-15T12:00:00.000Z
              schema:
                $ref: '#/components/schemas/CatalogueEntry'
          headers:
            ETag:
              description: For the next `If-Match`.
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`level_changed`'
          content:
            application/problem+json:
              examples:
                level_changed:
                  $ref: '#/components/examples/level_changed'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_board`, `board_has_matches`, `no_legal_swap`, `unknown_rules`'
          content:
            application/problem+json:
              examples:
                board_has_matches:
                  $ref: '#/components/examples/board_has_matches'
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_legal_swap:
                  $ref: '#/components/examples/no_legal_swap'
                unknown_rules:
                  $ref: '#/components/examples/unknown_rules'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /levels/{name}/stats:
    get:
      tags:
      - levels
      operationId: get_level_stats
      summary: Read how players fare on a level
      description: |-
        The counts are exact, and change with each game. They stay when games are deleted, except that a game which is
        deleted while it is `playing` leaves that count and `started`.

        On a server with keys, this needs a designer's key, an audit key or an API key.
      parameters:
      - name: name
        description: The level's name.
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
      responses:
        '200':
          description: The statistics of each version.
          content:
            application/json:
              example:
                name: first-steps
                versions:
                - finished: 0
                  goals_missed:
                  - 0
                  level_hash: ca6178fa7ce8e7091d43e5d523f7bd85a3bb9625f7f91f31db401893c40f3236
                  lost: 0
                  moves_left:
                  - games: 1
                    value: 4
                  out_of_moves: 0
                  played: 1
                  playing: 0
                  pushed_at: 2026-01-15T12:00:00.000Z
                  scores:
                  - games: 1
                    value: 60
                  stars:
                  - 0
                  - 1
                  - 0
                  started: 1
                  unplayed: 0
                  win_rate: 1.0
                  won: 1
                  won_unaided: 1
              schema:
                $ref: '#/components/schemas/LevelStats'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`level_not_found`'
          content:
            application/problem+json:
              examples:
                level_not_found:
                  $ref: '#/components/examples/level_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /metrics:
    get:
      tags:
      - service
      operationId: metrics
      summary: Read the metrics
      description: |-
        With `MATCH3_METRICS_LISTEN` set, they are served there and not here.

        On a server with keys, this needs an audit key or an API key.
      responses:
        '200':
          description: The metrics, for Prometheus.
          content:
            text/plain:
              example: |
                # HELP match3_live_games Games in this node's memory.
                # TYPE match3_live_games gauge
                match3_live_games 3
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /openapi.yaml:
    get:
      tags:
      - service
      operationId: openapi
      summary: Read this document
      description: This needs no credential.
      responses:
        '200':
          description: The OpenAPI document.
          content:
            text/yaml:
              example: 'openapi: 3.1.0'
              schema:
                type: string
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
  /orders:
    get:
      tags:
      - verify
      operationId: get_order
      summary: Look an order up
      description: |-
        For a refund or a ticket: whether it has paid, in which game, and with what.

        This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: order_id
        description: As it was given to a grant.
        in: query
        required: true
        schema:
          type: string
          maxLength: 4096
          minLength: 1
      responses:
        '200':
          description: What is known of the order.
          content:
            application/json:
              example:
                game: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                granted:
                  moves: 5
                paid: true
                paid_at: 2026-01-15T12:00:05.000Z
                reference: player-17
                turn: 3
              schema:
                $ref: '#/components/schemas/Order'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          description: '`game_damaged`'
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /passes:
    post:
      tags:
      - passes
      operationId: create_pass
      summary: Create a pass
      description: |-
        With its `token` and `secret`, a device deals and plays new games with no signal, and sends each to `POST /games`
        later. Whoever holds a pass holds its seeds, so prizes belong in online games.

        This needs an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: Idempotency-Key
        description: Random text. With the same key and body, a retry gets the first answer and creates nothing.
        in: header
        required: false
        schema:
          type: string
          maxLength: 255
          minLength: 16
      requestBody:
        content:
          application/json:
            example:
              allowance:
                boosters:
                  hammer: 3
                moves: 10
              games: 50
              reference: player-17
            schema:
              $ref: '#/components/schemas/PassRequest'
        required: true
      responses:
        '201':
          description: The pass.
          content:
            application/json:
              example:
                closed: false
                created_at: 2026-01-15T12:00:00.000Z
                expires_at: 2026-02-14T12:00:00.000Z
                games: 50
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                left:
                  boosters:
                    hammer: 3
                  moves: 10
                next: 1
                reference: player-17
                secret: 5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d5d
                spent: {}
                token: an-opaque-token
              schema:
                $ref: '#/components/schemas/Pass'
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
            Location:
              description: The pass's path.
              schema:
                type: string
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `idempotency_mismatch`'
          content:
            application/problem+json:
              examples:
                idempotency_mismatch:
                  $ref: '#/components/examples/idempotency_mismatch'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /passes/{id}:
    get:
      tags:
      - passes
      operationId: get_pass
      summary: Read a pass
      description: This needs a pass's token, an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: id
        description: The pass's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The pass.
          content:
            application/json:
              example:
                closed: false
                created_at: 2026-01-15T12:00:00.000Z
                expires_at: 2026-02-14T12:00:00.000Z
                games: 50
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                left:
                  boosters:
                    hammer: 3
                  moves: 10
                next: 1
                reference: player-17
                spent: {}
              schema:
                $ref: '#/components/schemas/Pass'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`pass_not_found`'
          content:
            application/problem+json:
              examples:
                pass_not_found:
                  $ref: '#/components/examples/pass_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /passes/{id}/close:
    post:
      tags:
      - passes
      operationId: close_pass
      summary: Close a pass
      description: |-
        It takes no more games and no more grants, so put what is `left` back in the player's wallet. It is harmless to repeat.

        This needs an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: id
        description: The pass's id.
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The pass, closed.
          content:
            application/json:
              example:
                closed: true
                created_at: 2026-01-15T12:00:00.000Z
                expires_at: 2026-02-14T12:00:00.000Z
                games: 50
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                left:
                  boosters:
                    hammer: 3
                  moves: 10
                next: 1
                reference: player-17
                spent: {}
              schema:
                $ref: '#/components/schemas/Pass'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`pass_not_found`'
          content:
            application/problem+json:
              examples:
                pass_not_found:
                  $ref: '#/components/examples/pass_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          content:
            application/problem+json:
              examples:
                outcome_unknown:
                  $ref: '#/components/examples/outcome_unknown'
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /readyz:
    get:
      tags:
      - service
      operationId: readiness
      summary: Check that this node can serve games
      description: |-
        For a readiness probe. It fails while the database does not answer, and during shutdown.

        This needs no credential.
      responses:
        '200':
          description: It can.
          content:
            application/json:
              example:
                status: ok
              schema:
                $ref: '#/components/schemas/Health'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
  /records:
    get:
      tags:
      - verify
      operationId: list_records
      summary: Follow the feed of ended games
      description: |-
        Records come in the order in which their games ended. Following the cursor misses none.
        After a restore, a cursor from later than the backup is refused.

        This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: cursor
        description: The `next_cursor` of the page before. Leave it out to start at the first game.
        in: query
        required: false
        schema:
          type: string
      - name: limit
        description: The default is 100. A page of very long games has fewer.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      responses:
        '200':
          description: A page of records.
          content:
            application/json:
              example:
                has_more: false
                next_cursor: r0000000000000001
                records:
                - commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level:
                    boosters:
                      hammer: 1
                    colors: 5
                    move_limit: 20
                    rules: 3
                    shape:
                    - RRGR
                    - B..Y
                    - YGPB
                  meta:
                    created_at: 2026-01-15T12:00:00.000Z
                    end_reason: player
                    ended_at: 2026-01-15T12:01:00.000Z
                    level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                    reference: player-17
                    seed_source: caller
                  moves:
                  - digest: 79a2be7152f1724a2915457da0d1527cdbe2c3d20aa7585084776f6c840e5c81
                    from:
                      row: 0
                      col: 2
                    kind: swap
                    meta:
                      played_at: 2026-01-15T12:00:05.000Z
                    score: 60
                    to:
                      row: 0
                      col: 3
                  - at:
                      row: 0
                      col: 0
                    booster: hammer
                    digest: 572d40f502c6f166ea41671c14aa9b597f301fb8492002da9dc3f78403aa316c
                    kind: boost
                    meta:
                      played_at: 2026-01-15T12:00:05.000Z
                    score: 80
                  - digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                    grant_id: order-17
                    kind: grant
                    meta:
                      played_at: 2026-01-15T12:00:05.000Z
                    moves: 5
                    score: 80
                  rules: 3
                  score: 80
                  seed: an-example-seed-of-32-characters
                  status: finished
              schema:
                $ref: '#/components/schemas/RecordPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /replays:
    post:
      tags:
      - verify
      operationId: replay
      summary: Verify a record
      description: |-
        A record that can be read gets a verdict, honest or not. `valid` means that it agrees with itself:
        still compare `level_hash`, `commitment` and `granted` with what you issued.

        On a server with keys, this needs a designer's key, an audit key or an API key.
      parameters:
      - name: steps
        description: Adds `first_board` and `turns` to each verdict, up to about 32 MiB in all.
        in: query
        required: false
        schema:
          type: boolean
      - name: screen
        description: 'Adds `screen` to each valid verdict: the evidence that its player looked ahead.'
        in: query
        required: false
        schema:
          type: boolean
      - name: thorough
        description: 'With `screen`: also look two moves deep, for players who plan.'
        in: query
        required: false
        schema:
          type: boolean
      - name: false_alarms
        description: 'With `screen`: the most often that an honest game may be flagged. The default is 0.001.'
        in: query
        required: false
        schema:
          type: number
          exclusiveMaximum: 1
          exclusiveMinimum: 0
          format: double
      - name: screen_seed
        description: 'With `screen`: decides the made-up streams, so keep it from players. By default each request has its own.'
        in: query
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            example:
              commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
              digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
              id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
              level:
                boosters:
                  hammer: 1
                colors: 5
                move_limit: 20
                rules: 3
                shape:
                - RRGR
                - B..Y
                - YGPB
              meta:
                created_at: 2026-01-15T12:00:00.000Z
                end_reason: player
                ended_at: 2026-01-15T12:01:00.000Z
                level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                reference: player-17
                seed_source: caller
              moves:
              - digest: 79a2be7152f1724a2915457da0d1527cdbe2c3d20aa7585084776f6c840e5c81
                from:
                  row: 0
                  col: 2
                kind: swap
                meta:
                  played_at: 2026-01-15T12:00:05.000Z
                score: 60
                to:
                  row: 0
                  col: 3
              - at:
                  row: 0
                  col: 0
                booster: hammer
                digest: 572d40f502c6f166ea41671c14aa9b597f301fb8492002da9dc3f78403aa316c
                kind: boost
                meta:
                  played_at: 2026-01-15T12:00:05.000Z
                score: 80
              - digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                grant_id: order-17
                kind: grant
                meta:
                  played_at: 2026-01-15T12:00:05.000Z
                moves: 5
                score: 80
              rules: 3
              score: 80
              seed: an-example-seed-of-32-characters
              status: finished
            schema:
              $ref: '#/components/schemas/Record'
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              example:
                board:
                  specials: []
                  tiles:
                  - RPPG
                  - P..Y
                  - BGYB
                boosters_used:
                  hammer: 1
                commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                digest: 4396af809466db1e6d01bd755d2e8c823a5fbb1bb34c6cfc8a152e3fd70e0ff9
                granted:
                  boosters: {}
                  moves: 5
                id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                result: valid
                rules: 3
                score: 80
                status: finished
                turn: 3
              schema:
                $ref: '#/components/schemas/Verdict'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_board`, `board_has_matches`, `no_legal_swap`, `unknown_rules`'
          content:
            application/problem+json:
              examples:
                board_has_matches:
                  $ref: '#/components/examples/board_has_matches'
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_legal_swap:
                  $ref: '#/components/examples/no_legal_swap'
                unknown_rules:
                  $ref: '#/components/examples/unknown_rules'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /replays/batch:
    post:
      tags:
      - verify
      operationId: replay_batch
      summary: Verify up to 1,000 records
      description: |-
        Any page of the feed is a batch, as it is served.

        On a server with keys, this needs a designer's key, an audit key or an API key.
      parameters:
      - name: steps
        description: Adds `first_board` and `turns` to each verdict, up to about 32 MiB in all.
        in: query
        required: false
        schema:
          type: boolean
      - name: screen
        description: 'Adds `screen` to each valid verdict: the evidence that its player looked ahead.'
        in: query
        required: false
        schema:
          type: boolean
      - name: thorough
        description: 'With `screen`: also look two moves deep, for players who plan.'
        in: query
        required: false
        schema:
          type: boolean
      - name: false_alarms
        description: 'With `screen`: the most often that an honest game may be flagged. The default is 0.001.'
        in: query
        required: false
        schema:
          type: number
          exclusiveMaximum: 1
          exclusiveMinimum: 0
          format: double
      - name: screen_seed
        description: 'With `screen`: decides the made-up streams, so keep it from players. By default each request has its own.'
        in: query
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            example:
              records:
              - level:
                  boosters:
                    hammer: 1
                  colors: 5
                  move_limit: 20
                  rules: 3
                  shape:
                  - RRGR
                  - B..Y
                  - YGPB
                moves:
                - from:
                    row: 0
                    col: 2
                  score: 60
                  to:
                    row: 0
                    col: 3
                seed: an-example-seed-of-32-characters
              - level:
                  boosters:
                    hammer: 1
                  colors: 5
                  move_limit: 20
                  rules: 3
                  shape:
                  - RRGR
                  - B..Y
                  - YGPB
                moves:
                - from:
                    row: 0
                    col: 2
                  score: 9000
                  to:
                    row: 0
                    col: 3
                seed: an-example-seed-of-32-characters
            schema:
              $ref: '#/components/schemas/Batch'
        required: true
      responses:
        '200':
          description: A verdict for each record, in order.
          content:
            application/json:
              example:
                verdicts:
                - board:
                    specials: []
                    tiles:
                    - BRYG
                    - B..P
                    - PBYG
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  digest: 79a2be7152f1724a2915457da0d1527cdbe2c3d20aa7585084776f6c840e5c81
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  result: valid
                  rules: 3
                  score: 60
                  status: playing
                  turn: 1
                - board:
                    specials: []
                    tiles:
                    - RRGR
                    - B..Y
                    - YGPB
                  commitment: 303d8b77a5b287de0774adbe29146733d04910992fdd005ce9aeb0699435dcfd
                  digest: b04b3a83ae654a39e5e6e38884bd7afe7f839b0e3861a2161b45da7e8a40453d
                  divergence:
                    detail: the score is 60, but the record claims 9000
                    index: 0
                    reason: score_mismatch
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  result: invalid
                  rules: 3
                  score: 0
                  status: playing
                  turn: 0
              schema:
                $ref: '#/components/schemas/Verdicts'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /results:
    get:
      tags:
      - verify
      operationId: list_results
      summary: Follow the results of ended games
      description: |-
        This is the feed of `/records`, in a few hundred bytes a game. With `wait`, it answers as soon as a game ends.

        This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      parameters:
      - name: cursor
        description: The `next_cursor` of the page before, here or in `/records`. Leave it out to start at the first game.
        in: query
        required: false
        schema:
          type: string
      - name: limit
        description: The default is 100. A page of very long games has fewer.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: wait
        description: If there is no result yet, how many seconds to wait for one. The default is 0.
        in: query
        required: false
        schema:
          type: integer
          format: int32
          maximum: 60
          minimum: 0
      responses:
        '200':
          description: A page of results.
          content:
            application/json:
              example:
                has_more: false
                next_cursor: r0000000000000001
                results:
                - boosters_used:
                    hammer: 1
                  created_at: 2026-01-15T12:00:00.000Z
                  end_reason: player
                  ended_at: 2026-01-15T12:01:00.000Z
                  granted:
                    boosters: {}
                    moves: 5
                  id: 3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390
                  level_hash: 87bccadae7c6ff13176fa8e8422d13516b28fe3bf8cc574cba3e4060cde23e92
                  moves_left: 24
                  moves_played: 1
                  reference: player-17
                  score: 80
                  status: finished
                  turn: 3
              schema:
                $ref: '#/components/schemas/ResultPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`, `storage_unavailable`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
  /simulations:
    post:
      tags:
      - levels
      operationId: simulate
      summary: See how hard a level is, or tune it
      description: |-
        A bot plays the level many times. Nothing is stored. A request has a budget of work, of about half a minute on one
        core; it yields to other checks between games, and stops if its caller leaves.

        On a server with keys, this needs a designer's key, an audit key or an API key.
      requestBody:
        content:
          application/json:
            example:
              explain: true
              games: 200
              level:
                colors: 4
                cols: 4
                goals:
                - color: R
                  count: 9
                  kind: color
                rows: 3
              win_rate: 0.5
            schema:
              $ref: '#/components/schemas/SimulationRequest'
        required: true
      responses:
        '200':
          description: What the bot's games showed.
          content:
            application/json:
              example:
                advice: []
                bot: greedy
                extra_turns: 221
                games: 200
                goals:
                - color: R
                  count: 9
                  kind: color
                  miss_rate: 0.505
                hardest_goal: 0
                level_hash: b7aadf9b9d4c4e8a2a67c6eff9741c5dd34e0cfc4970feb6bfa89997a635b3e2
                move_limit: 6
                no_moves_rate: 0.0
                over_budget: false
                score:
                  mean: 767.0
                  p10: 420
                  p25: 500
                  p50: 680
                  p75: 900
                  p90: 1180
                  p99: 1860
                seed: '0'
                shuffles_per_game: 0.57
                skill: 0.5
                stars:
                - 0.505
                - 0.165
                - 0.16
                - 0.17
                steps: 1590
                trouble:
                  aids:
                  - adds: 0.45
                    aid: continue
                    win_rate: 0.945
                  - adds: -0.025
                    aid: hammer
                    win_rate: 0.47
                  - adds: -0.01
                    aid: shuffle
                    win_rate: 0.485
                  - adds: 0.05
                    aid: row
                    win_rate: 0.545
                  - adds: 0.03
                    aid: column
                    win_rate: 0.525
                  - adds: 0.035
                    aid: free_swap
                    win_rate: 0.53
                  cells:
                  - row: 0
                    col: 0
                    never_touched: 0.195
                    remains_at_loss: 0.0
                  - row: 0
                    col: 1
                    never_touched: 0.025
                    remains_at_loss: 0.0
                  - row: 0
                    col: 2
                    never_touched: 0.035
                    remains_at_loss: 0.0
                  - row: 0
                    col: 3
                    never_touched: 0.19
                    remains_at_loss: 0.0
                  - row: 1
                    col: 0
                    never_touched: 0.215
                    remains_at_loss: 0.0
                  - row: 1
                    col: 1
                    never_touched: 0.015
                    remains_at_loss: 0.0
                  - row: 1
                    col: 2
                    never_touched: 0.005
                    remains_at_loss: 0.0
                  - row: 1
                    col: 3
                    never_touched: 0.135
                    remains_at_loss: 0.0
                  - row: 2
                    col: 0
                    never_touched: 0.33
                    remains_at_loss: 0.0
                  - row: 2
                    col: 1
                    never_touched: 0.07
                    remains_at_loss: 0.0
                  - row: 2
                    col: 2
                    never_touched: 0.06
                    remains_at_loss: 0.0
                  - row: 2
                    col: 3
                    never_touched: 0.27
                    remains_at_loss: 0.0
                  near_misses:
                  - moves: 1
                    share: 0.27722772277227725
                  - moves: 2
                    share: 0.5346534653465347
                  - moves: 3
                    share: 0.7227722772277227
                  - moves: 4
                    share: 0.8415841584158416
                  - moves: 5
                    share: 0.8910891089108911
                tuned:
                  asked: 0.5
                  move_limit: 6
                  stars:
                  - 300
                  - 660
                  - 960
                  win_rate: 0.495
                turns: 1106
                win_rate: 0.495
                win_rate_by_move_limit:
                - move_limit: 1
                  win_rate: 0.0
                - move_limit: 2
                  win_rate: 0.01
                - move_limit: 3
                  win_rate: 0.03
                - move_limit: 4
                  win_rate: 0.125
                - move_limit: 5
                  win_rate: 0.305
                - move_limit: 6
                  win_rate: 0.495
                - move_limit: 7
                  win_rate: 0.635
                - move_limit: 8
                  win_rate: 0.765
                - move_limit: 9
                  win_rate: 0.86
                win_rate_high: 0.5637300001973722
                win_rate_low: 0.4264584530693174
                wins: 99
              schema:
                $ref: '#/components/schemas/Simulation'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_board`, `board_has_matches`, `no_legal_swap`, `unknown_rules`'
          content:
            application/problem+json:
              examples:
                board_has_matches:
                  $ref: '#/components/examples/board_has_matches'
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_legal_swap:
                  $ref: '#/components/examples/no_legal_swap'
                unknown_rules:
                  $ref: '#/components/examples/unknown_rules'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
  /variations:
    post:
      tags:
      - levels
      operationId: make_variations
      summary: Make more levels like one
      description: |-
        Each has the level's pieces, goals and size, drawn anew and tuned to a win rate. Nothing is stored. A request has
        the budget of work of a simulation; it yields to other checks between games, and stops if its caller leaves.

        On a server with keys, this needs a designer's key, an audit key or an API key.
      requestBody:
        content:
          application/json:
            example:
              count: 1
              level:
                colors: 4
                cols: 5
                goals:
                - kind: jelly
                jelly:
                - '00000'
                - '00000'
                - '01110'
                - '01110'
                - '00000'
                move_limit: 8
                rows: 5
            schema:
              $ref: '#/components/schemas/VariationsRequest'
        required: true
      responses:
        '200':
          description: The new levels.
          content:
            application/json:
              example:
                levels:
                - level:
                    colors: 4
                    goals:
                    - kind: jelly
                    jelly:
                    - '00000'
                    - '00200'
                    - '02220'
                    - '00200'
                    - '00000'
                    meta:
                      notes: Generated like another level.
                      win_rate: 0.6
                    move_limit: 5
                    rules: 3
                    shape:
                    - '#####'
                    - '#####'
                    - .###.
                    - '#####'
                    - '#####'
                    stars:
                    - 360
                    - 840
                    - 1300
                  skill_gap: 0.65
                  win_rate: 0.6096
                over_budget: false
              schema:
                $ref: '#/components/schemas/Variations'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`'
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_board`, `board_has_matches`, `no_legal_swap`, `unknown_rules`'
          content:
            application/problem+json:
              examples:
                board_has_matches:
                  $ref: '#/components/examples/board_has_matches'
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_legal_swap:
                  $ref: '#/components/examples/no_legal_swap'
                unknown_rules:
                  $ref: '#/components/examples/unknown_rules'
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          description: '`overloaded`'
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
components:
  examples:
    board_has_matches:
      summary: board_has_matches
      value:
        title: Unprocessable Entity
        type: about:blank
        cells:
        - row: 0
          col: 0
        - row: 0
          col: 1
        - row: 0
          col: 2
        code: board_has_matches
        detail: 'shape: the fixed tiles already make a match at row 0, col 0; change one of them'
        field: shape
        reason: fixed_match
        status: 422
    false_claim:
      summary: false_claim
      value:
        title: Unprocessable Entity
        type: about:blank
        code: false_claim
        detail: the score is 60, but the record claims 9000
        index: 0
        status: 422
    forbidden:
      summary: forbidden
      value:
        title: Forbidden
        type: about:blank
        code: forbidden
        detail: On a server with keys, this needs a pass's token, a designer's key or an API key.
        status: 403
    game_damaged:
      summary: game_damaged
      value:
        title: Internal Server Error
        type: about:blank
        code: game_damaged
        detail: 'this game is damaged in storage: the stored move of turn 1 does not match its digest; restore it from a backup, or delete it'
        status: 500
    game_not_found:
      summary: game_not_found
      value:
        title: Not Found
        type: about:blank
        code: game_not_found
        detail: no game has this id; it may have been deleted
        status: 404
    game_over:
      summary: game_over
      value:
        title: Conflict
        type: about:blank
        code: game_over
        detail: the game has ended; create a new one
        status: 409
    hole:
      summary: hole
      value:
        title: Unprocessable Entity
        type: about:blank
        code: hole
        detail: row 1, col 1 is a hole; choose a cell that holds a tile
        status: 422
    idempotency_mismatch:
      summary: idempotency_mismatch
      value:
        title: Unprocessable Entity
        type: about:blank
        code: idempotency_mismatch
        detail: this Idempotency-Key was used with another body; make a new key for each new game
        status: 422
    immovable:
      summary: immovable
      value:
        title: Unprocessable Entity
        type: about:blank
        code: immovable
        detail: row 2, col 0 holds a crate, a locked tile or another piece that cannot be swapped
        status: 422
    invalid_board:
      summary: invalid_board
      value:
        title: Unprocessable Entity
        type: about:blank
        cells:
        - row: 1
          col: 3
        code: invalid_board
        detail: 'shape: row 1, col 3: row 1 has 3 cells, and row 0 has 4; fill short rows with .'
        field: shape
        reason: bad_grid
        status: 422
    invalid_request:
      summary: invalid_request
      value:
        title: Unprocessable Entity
        type: about:blank
        code: invalid_request
        detail: 'colors: must be from 3 to 8, not 9'
        field: colors
        reason: out_of_range
        status: 422
    level_changed:
      summary: level_changed
      value:
        title: Precondition Failed
        type: about:blank
        code: level_changed
        detail: someone has stored or deleted this level since you read it; read it again, and send its new ETag
        status: 412
    level_not_found:
      summary: level_not_found
      value:
        title: Not Found
        type: about:blank
        code: level_not_found
        detail: the catalogue has no such level; PUT /levels/{name} stores one
        status: 404
    malformed_json:
      summary: malformed_json
      value:
        title: Bad Request
        type: about:blank
        code: malformed_json
        detail: 'this is not valid JSON: key must be a string at line 1 column 2'
        reason: malformed
        status: 400
    no_booster:
      summary: no_booster
      value:
        title: Unprocessable Entity
        type: about:blank
        code: no_booster
        detail: the game has none of this booster left; grant it one first
        status: 422
    no_effect:
      summary: no_effect
      value:
        title: Unprocessable Entity
        type: about:blank
        code: no_effect
        detail: this would change nothing on the board, so nothing was spent
        status: 422
    no_legal_swap:
      summary: no_legal_swap
      value:
        title: Unprocessable Entity
        type: about:blank
        code: no_legal_swap
        detail: 'shape: no board with a legal swap was found; it needs three cells in a line, and a tile that can be swapped in to match them'
        field: shape
        reason: no_legal_swap
        status: 422
    no_match:
      summary: no_match
      value:
        title: Unprocessable Entity
        type: about:blank
        code: no_match
        detail: this swap makes no match; the game's hints list the swaps that do
        status: 422
    no_power_up:
      summary: no_power_up
      value:
        title: Unprocessable Entity
        type: about:blank
        code: no_power_up
        detail: row 0, col 0 holds no power-up; the game's hints list the cells that can be tapped
        status: 422
    not_adjacent:
      summary: not_adjacent
      value:
        title: Unprocessable Entity
        type: about:blank
        code: not_adjacent
        detail: the two cells must be side by side in a row or a column
        status: 422
    not_found:
      summary: not_found
      value:
        title: Not Found
        type: about:blank
        code: not_found
        detail: the metrics are on the listener that MATCH3_METRICS_LISTEN names
        status: 404
    not_offline:
      summary: not_offline
      value:
        title: Conflict
        type: about:blank
        code: not_offline
        detail: 'only a game created with "offline": true takes a batch; send its moves one at a time'
        status: 409
    not_started:
      summary: not_started
      value:
        title: Conflict
        type: about:blank
        code: not_started
        detail: this game is timed, and its board is hidden until its clock runs; send POST /games/{id}/start
        status: 409
    off_board:
      summary: off_board
      value:
        title: Unprocessable Entity
        type: about:blank
        code: off_board
        detail: row 0, col 4 is off the board, which has rows 0 to 2 and cols 0 to 3
        status: 422
    out_of_moves:
      summary: out_of_moves
      value:
        title: Conflict
        type: about:blank
        code: out_of_moves
        detail: the game cannot go on without what its waiting_for names; grant it that, or finish it
        status: 409
    outcome_unknown:
      summary: outcome_unknown
      value:
        title: Service Unavailable
        type: about:blank
        code: outcome_unknown
        detail: the database's answer was lost; send the same request again, with the same expected_turn, grant_id or Idempotency-Key, to learn which way it went
        status: 503
    over_allowance:
      summary: over_allowance
      value:
        title: Unprocessable Entity
        type: about:blank
        code: over_allowance
        detail: this grant is more than the pass has left, which is {}. To go on, send this game with only the moves before it
        index: 0
        status: 422
    overloaded:
      summary: overloaded
      value:
        title: Service Unavailable
        type: about:blank
        code: overloaded
        detail: the server has too much to do; send the request again shortly
        status: 503
    pass_closed:
      summary: pass_closed
      value:
        title: Conflict
        type: about:blank
        code: pass_closed
        detail: this pass has had all its games, and takes no more; ask your backend for a new one
        status: 409
    pass_not_found:
      summary: pass_not_found
      value:
        title: Not Found
        type: about:blank
        code: pass_not_found
        detail: no pass has this id; it may have been erased, or lost in a restore. Ask your backend for a new one
        status: 404
    rate_limited:
      summary: rate_limited
      value:
        title: Too Many Requests
        type: about:blank
        code: rate_limited
        detail: the limit is 2 requests a second; wait, and send this one again
        status: 429
    request_timeout:
      summary: request_timeout
      value:
        title: Request Timeout
        type: about:blank
        code: request_timeout
        detail: the body did not arrive within 2s; send it again
        status: 408
    stale_turn:
      summary: stale_turn
      value:
        title: Conflict
        type: about:blank
        code: stale_turn
        detail: the game is at turn 1; fetch the turns that you missed, then decide again
        status: 409
        turn: 1
    storage_unavailable:
      summary: storage_unavailable
      value:
        title: Service Unavailable
        type: about:blank
        code: storage_unavailable
        detail: the database is not available, and nothing was changed; send the request again shortly
        status: 503
    too_large:
      summary: too_large
      value:
        title: Payload Too Large
        type: about:blank
        code: too_large
        detail: the body is over this route's limit of 65536 bytes
        status: 413
    too_soon:
      summary: too_soon
      value:
        title: Too Many Requests
        type: about:blank
        code: too_soon
        detail: the level's pace_ms has not passed since the last move; send this one again after retry_after_ms
        retry_after_ms: 420
        status: 429
    unauthorized:
      summary: unauthorized
      value:
        title: Unauthorized
        type: about:blank
        code: unauthorized
        detail: 'send a valid key, or this game''s token, as Authorization: Bearer'
        status: 401
    unknown_rules:
      summary: unknown_rules
      value:
        title: Unprocessable Entity
        type: about:blank
        code: unknown_rules
        detail: 'rules: this release knows rules 1 to 3, not 99; send a version that it knows'
        field: rules
        reason: unknown_name
        status: 422
    weak_seed:
      summary: weak_seed
      value:
        title: Unprocessable Entity
        type: about:blank
        code: weak_seed
        detail: 'seed: a player could guess one of under 32 characters; derive it with an HMAC, or leave it out'
        field: seed
        status: 422
    wrong_number:
      summary: wrong_number
      value:
        title: Conflict
        type: about:blank
        code: wrong_number
        detail: 'this game was not stored: the pass waits for game 1, and each number before that has a game, perhaps another device''s. Send game 1 next, or its number alone if it was played and is lost'
        next: 1
        status: 409
  schemas:
    Added:
      description: Moves or points that a piece gave.
      type: object
      properties:
        at:
          description: The piece's top left cell.
          $ref: '#/components/schemas/Position'
        moves:
          description: What the game's `moves_left` gains.
          type: integer
          format: int32
          minimum: 0
        piece:
          description: Its name.
          type: string
        points:
          description: The step's `points` include them.
          type: integer
          format: int64
          minimum: 0
      required:
      - at
      - piece
    Addition:
      description: What a reaction adds to a game.
      type: object
      properties:
        moves:
          type: integer
          format: int32
          maximum: 100
          minimum: 0
        points:
          type: integer
          format: int64
          maximum: 1000000
          minimum: 0
    Advice:
      description: Something in a level that is probably not what its designer meant. `lint` has an example.
      type: object
      properties:
        at:
          description: The first cell that it is about, if there is one.
          $ref: '#/components/schemas/Position'
        code:
          description: Stable, for programs, such as `unreachable_cell`. The list may grow.
          type: string
        detail:
          description: For people.
          type: string
        field:
          description: The level's field that it is about.
          type: string
      required:
      - code
      - field
      - detail
    Aid:
      description: What one purchase is worth.
      type: object
      properties:
        adds:
          description: That, less the win rate without it.
          type: number
          format: double
        aid:
          description: '`continue`, for five more moves; or a booster, which is used just before the last move.'
          type: string
        win_rate:
          description: With it.
          type: number
          format: double
      required:
      - aid
      - win_rate
      - adds
    Analysis:
      type: object
      properties:
        matches:
          type: array
          items:
            $ref: '#/components/schemas/Match'
        swaps:
          description: 'Best first: a win, then what avoids a loss, serves the goals, makes specials and clears most.'
          type: array
          items:
            $ref: '#/components/schemas/Hint'
        taps:
          description: Only with `power_ups`.
          type: array
          items:
            $ref: '#/components/schemas/TapHint'
      required:
      - swaps
      - matches
    AnalyzeRequest:
      description: A board, with or without matches standing. A game's `board` can be sent as it is.
      type: object
      properties:
        allow_specials:
          description: As in a level. With `seeker`, a 2 x 2 is a match.
          type: array
          items:
            type: string
        crates:
          description: 'Rows of digits: each cell''s layers.'
          type: array
          items:
            type: string
        jelly:
          description: 'Rows of digits: each cell''s layers.'
          type: array
          items:
            type: string
        level:
          description: |-
            The board's level, for its `allow_specials`, walls and kinds of piece. Without it, a piece has the
            traits of the built-in kind in its slot.
          $ref: '#/components/schemas/Level'
        locks:
          description: 'Rows of digits: each cell''s layers.'
          type: array
          items:
            type: string
        pieces:
          description: The pieces of the level's own kinds.
          type: array
          items:
            $ref: '#/components/schemas/Piece'
        specials:
          type: array
          items:
            $ref: '#/components/schemas/PlacedSpecial'
        tiles:
          description: |-
            One string a row: a colour's letter, `.` hole, `*` rainbow, `@` drop, `=` crate,
            `_` no tile, `&` a body, `!` a power-up. One string with line breaks is read too.
          type: array
          items:
            type: string
      required:
      - tiles
    Batch:
      type: object
      properties:
        has_more:
          description: Ignored likewise.
          type: boolean
        next_cursor:
          description: Ignored, so that a page of the feed can be sent as it is.
          type: string
        records:
          description: Each is read on its own, so that one bad record spoils no other.
          type: array
          items:
            $ref: '#/components/schemas/Record'
          maxItems: 1000
      required:
      - records
    Blast:
      description: A special, a combination, a booster or a piece firing.
      type: object
      properties:
        at:
          description: Where it starts.
          $ref: '#/components/schemas/Position'
        cells:
          description: The cells that it covers.
          type: array
          items:
            $ref: '#/components/schemas/Position'
        kind:
          description: A special's kind, `hammer`, or a combination such as `line_bomb`. The list may grow.
          type: string
        targets:
          description: Where a seeker flew.
          type: array
          items:
            $ref: '#/components/schemas/Position'
      required:
      - at
      - kind
      - cells
    Board:
      description: A board. Besides `tiles`, it has the fields of the mechanics that its level uses.
      type: object
      properties:
        crates:
          description: 'Rows of digits: each cell''s layers.'
          type: array
          items:
            type: string
        jelly:
          description: 'Rows of digits: each cell''s layers.'
          type: array
          items:
            type: string
        locks:
          description: 'Rows of digits: each cell''s layers.'
          type: array
          items:
            type: string
        pieces:
          description: The pieces of the level's own kinds.
          type: array
          items:
            $ref: '#/components/schemas/Piece'
        specials:
          type: array
          items:
            $ref: '#/components/schemas/PlacedSpecial'
        tiles:
          description: |-
            One string a row: a colour's letter, `.` hole, `*` rainbow, `@` drop, `=` crate,
            `_` no tile, `&` a body, `!` a power-up. One string with line breaks is read too.
          type: array
          items:
            type: string
      required:
      - tiles
    BoostRequest:
      type: object
      properties:
        at:
          description: The cell that a hammer hits, or that a row or a column starts from.
          $ref: '#/components/schemas/Position'
        booster:
          description: '`hammer` or `shuffle`; under rules 2, also `row`, `column` or `free_swap`.'
          type: string
        expected_turn:
          description: The game's `turn`. It makes a retry safe, and is required unless the server has no keys and is on loopback.
          type: integer
          format: int32
          minimum: 0
        from:
          description: Of a `free_swap`.
          $ref: '#/components/schemas/Position'
        to:
          description: Of a `free_swap`.
          $ref: '#/components/schemas/Position'
      required:
      - booster
    Boosters:
      description: A count for each booster. The list may grow.
      type: object
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        column:
          type: integer
          format: int32
          minimum: 0
        free_swap:
          type: integer
          format: int32
          minimum: 0
        hammer:
          type: integer
          format: int32
          minimum: 0
        shuffle:
          type: integer
          format: int32
          minimum: 0
    Bucket:
      description: 'The games with one value, which is rounded down to two digits: 12,345 counts as 12,000.'
      type: object
      properties:
        games:
          type: integer
          format: int64
        value:
          type: integer
          format: int64
      required:
      - value
      - games
    CatalogueEntry:
      description: 'A name in the catalogue, and one of its versions: the newest, unless another was asked for.'
      type: object
      properties:
        name:
          type: string
        changed:
          description: 'Only in the answer to a `PUT`: whether the newest version was another before.'
          type: boolean
        level:
          description: Only when one name is read, or with `full`. In canonical form.
          $ref: '#/components/schemas/Level'
        level_hash:
          type: string
        pushed_at:
          description: When this version last became the newest.
          type: string
          format: date-time
        versions:
          description: Only when one name is read. Newest first.
          type: array
          items:
            $ref: '#/components/schemas/LevelVersion'
      required:
      - name
      - level_hash
      - pushed_at
    CellTrouble:
      description: How one cell fared.
      type: object
      properties:
        row:
          description: From 0, at the top.
          type: integer
          format: int32
          minimum: 0
        col:
          description: From 0, at the left.
          type: integer
          format: int32
          minimum: 0
        never_touched:
          description: The share of games in which nothing on it was matched or hit.
          type: number
          format: double
        remains_at_loss:
          description: The share of losses in which it held what a goal still wanted, or a countdown that ran out.
          type: number
          format: double
      required:
      - row
      - col
      - remains_at_loss
      - never_touched
    ChartPoint:
      description: What another limit would give.
      type: object
      properties:
        move_limit:
          description: In moves.
          type: integer
          format: int32
          minimum: 0
        win_rate:
          description: The share of games that were won by then.
          type: number
          format: double
      required:
      - move_limit
      - win_rate
    Converted:
      description: A plain tile that a rainbow combination turns into a special, which fires in the same step.
      type: object
      properties:
        at:
          description: Its cell.
          $ref: '#/components/schemas/Position'
        kind:
          description: '`row`, `column`, `bomb` or `seeker`. The list may grow.'
          type: string
      required:
      - at
      - kind
    Conveyor:
      description: 'A loop: after each move, all but the floor goes one cell on.'
      type: object
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Position'
      required:
      - cells
    Countdown:
      description: A countdown that has changed.
      type: object
      properties:
        at:
          description: The piece's top left cell.
          $ref: '#/components/schemas/Position'
        countdown:
          description: What is left of it.
          type: integer
          format: int32
          minimum: 0
        piece:
          description: The piece's name.
          type: string
      required:
      - at
      - piece
      - countdown
    Created:
      description: A new special, which takes the place of the tile on its cell.
      type: object
      properties:
        at:
          description: Its cell.
          $ref: '#/components/schemas/Position'
        kind:
          description: '`row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.'
          type: string
        tile:
          description: Its colour's letter, `*` or `!`.
          type: string
      required:
      - at
      - kind
      - tile
    Deal:
      description: Cells that are dealt from the colours of a table.
      type: object
      properties:
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Position'
        table:
          type: string
      required:
      - cells
      - table
    Divergence:
      description: The first thing wrong with a record.
      type: object
      properties:
        detail:
          type: string
        index:
          description: The first bad move, from 0. Left out where the fault is in the record as a whole.
          type: integer
          format: int32
          minimum: 0
        reason:
          description: |-
            An error's code, or `score_mismatch`, `digest_mismatch`, `commitment_mismatch`,
            `status_mismatch` or `duplicate_grant`. The list may grow.
          type: string
      required:
      - reason
      - detail
    Earned:
      description: What a move earned, against what it earns on made-up streams.
      type: object
      properties:
        as_good:
          description: On how many of them it earns at least `real`.
          type: integer
          format: int32
          minimum: 0
        high:
          description: Their 95th percentile.
          type: integer
          format: int64
        low:
          description: The 5th percentile on the made-up streams.
          type: integer
          format: int64
        real:
          description: In the game.
          type: integer
          format: int64
        streams:
          description: How many there are.
          type: integer
          format: int32
          minimum: 0
        usual:
          description: Their median.
          type: integer
          format: int64
      required:
      - real
      - low
      - usual
      - high
      - as_good
      - streams
    EndBonus:
      description: What a win earns for the moves that are left.
      type: object
      properties:
        fire:
          description: Each also becomes a line, and every special goes off.
          type: boolean
        points:
          description: For each move.
          type: integer
          format: int64
          maximum: 1000000
          minimum: 0
    Entry:
      description: |-
        Something that a table gives, or a piece puts: a `tile`, a `special`, a `piece`, or with none of
        them a tile in the level's colours.
      type: object
      properties:
        blast:
          description: 'In `leaves`, alone: the kind of blast that fires, such as `bomb`.'
          type: string
        count:
          description: 'In `emits`: how many at a time. The default is 1.'
          type: integer
          format: int32
          maximum: 16
          minimum: 1
        every:
          description: 'At most once in so many moves. In `emits`: once in so many hits or moves.'
          type: integer
          format: int32
          maximum: 1000000
          minimum: 1
        first:
          description: 'With `once_in`: the table''s draw, from 1, as which it first comes. The default is `once_in`.'
          type: integer
          format: int32
          maximum: 1000000
          minimum: 1
        layers:
          description: Of the `piece`. The default is 1.
          type: integer
          format: int32
          maximum: 999
          minimum: 1
        least_on_board:
          description: 'In a table: while the board has fewer, this comes for certain.'
          type: integer
          format: int32
          maximum: 1000000
          minimum: 1
        most_on_board:
          description: While the board has so many, no more come.
          type: integer
          format: int32
          maximum: 1000000
          minimum: 1
        'on':
          description: 'In `emits`: `hit`, the default, or `move`.'
          type: string
        once_in:
          description: 'In a table: it comes as one draw in so many, and at no other time.'
          type: integer
          format: int32
          maximum: 1000000
          minimum: 1
        piece:
          description: '`jelly`, `lock`, `crate`, or one of the level''s `pieces`.'
          type: string
        special:
          description: '`row`, `column`, `bomb`, `seeker` or `rainbow`.'
          type: string
        table:
          description: 'Outside a table, in place of an entry: the table to draw one from.'
          type: string
        tile:
          description: |-
            A colour's letter, `@`, `*`, or `#` for one of the level's colours. A piece can also put `same`, the
            colour of the tile under it, or `next`, the one after that.
          type: string
        to:
          description: 'In `emits`: `beside`, the default, or `anywhere`.'
          type: string
        total:
          description: No more than so many in a game.
          type: integer
          format: int32
          maximum: 1000000
          minimum: 1
        weight:
          description: In a table. The default is 1.
          type: integer
          format: int32
          maximum: 65536
          minimum: 0
    Erased:
      type: object
      properties:
        deleted:
          description: How many games this request deleted.
          type: integer
          format: int32
          minimum: 0
        has_more:
          description: If true, send the request again. One deletes up to 10,000 games.
          type: boolean
      required:
      - deleted
      - has_more
    Fall:
      description: A tile or a body moving, with its special and its cover.
      type: object
      properties:
        from:
          description: Where it is lifted.
          $ref: '#/components/schemas/Position'
        path:
          description: 'Unless the level''s columns fall straight down: each cell that it is on, both ends included.'
          type: array
          items:
            $ref: '#/components/schemas/Position'
        tick:
          description: 'With `path`: when it starts. It goes one cell a tick.'
          type: integer
          format: int32
          minimum: 0
        ticks:
          description: 'Only if it waits on the way: when it reaches each cell of `path`.'
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        to:
          description: Where it is put down.
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
    FinishRequest:
      type: object
      properties:
        expected_turn:
          description: If given, it must be the game's `turn`.
          type: integer
          format: int32
          minimum: 0
        void:
          description: Cancels a game that has not ended, so that it counts nowhere. It needs an API key.
          type: boolean
    Flow:
      description: The way that tiles take on a level as it starts. Every list is in reading order.
      type: object
      properties:
        dry:
          description: The cells that no new tile reaches until a blocker goes.
          type: array
          items:
            $ref: '#/components/schemas/Position'
        exits:
          description: The level's, or else those that it has by default.
          type: array
          items:
            $ref: '#/components/schemas/Position'
        falls:
          description: From each cell to its next, unless a piece stops tiles on either.
          type: array
          items:
            $ref: '#/components/schemas/FlowLink'
        slides:
          description: Into the cells that no tile reaches straight.
          type: array
          items:
            $ref: '#/components/schemas/FlowLink'
        spawners:
          description: The level's, or else those that it has by default.
          type: array
          items:
            $ref: '#/components/schemas/Position'
      required:
      - spawners
      - exits
      - falls
      - slides
      - dry
    FlowLink:
      description: One cell of a tile's way, and the next.
      type: object
      properties:
        from:
          $ref: '#/components/schemas/Position'
        to:
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
    Game:
      description: A game, as its player may see it.
      type: object
      properties:
        tags:
          description: As given at creation, or to its pass.
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        board:
          $ref: '#/components/schemas/Board'
        boosters:
          description: Once the level or a grant has given any.
          $ref: '#/components/schemas/Boosters'
        colors:
          type: integer
          format: int32
          minimum: 0
        cols:
          type: integer
          format: int32
          minimum: 0
        commitment:
          description: SHA-256 of the seed, in hex.
          type: string
        continues_left:
          description: How many more times it may stop at `out_of_moves`, if the level has `continues` or a grant has left it some.
          type: integer
          format: int32
          minimum: 0
        created_at:
          type: string
          format: date-time
        deal:
          description: With `seed`, if the game was created with one.
          type: string
        digest:
          description: A hash of the whole game so far, in hex.
          type: string
        end_reason:
          description: 'Only when it has ended: `goals_met`, `move_limit`, `no_moves`, `turn_limit`, `countdown`, `time_limit`, `player`, `expired` or `void`. The list may grow.'
          type: string
        ended_at:
          description: Only when it has ended.
          type: string
          format: date-time
        ends_at:
          description: When the time is up, once a game with a `time_limit` has been started.
          type: string
          format: date-time
        expires_at:
          description: As given at creation.
          type: string
          format: date-time
        goals:
          type: array
          items:
            $ref: '#/components/schemas/GoalProgress'
        id:
          type: string
          format: uuid
        level:
          description: With `seed`, in canonical form, and always with its `rules`.
          $ref: '#/components/schemas/Level'
        level_hash:
          description: SHA-256 of the level's canonical form, in hex.
          type: string
        level_name:
          description: If its level is from the catalogue.
          type: string
        moves_left:
          description: Only with a `move_limit`.
          type: integer
          format: int32
          minimum: 0
        number:
          description: Its number in that pass.
          type: integer
          format: int32
          minimum: 0
        offline:
          description: Only if it was created so.
          type: boolean
        pass:
          description: The pass that started it, if one did.
          type: string
          format: uuid
        reference:
          description: As given at creation.
          type: string
        rows:
          type: integer
          format: int32
          minimum: 0
        rules:
          description: The version of the rules.
          type: integer
          format: int32
          minimum: 0
        score:
          type: integer
          format: int64
          minimum: 0
        seed:
          description: Only of an offline game, when it is created or read.
          type: string
        seed_source:
          description: '`server` or `caller`.'
          type: string
        stars:
          description: How many are earned, if the level has any.
          type: integer
          format: int32
          minimum: 0
        started:
          description: Only `false`, of a game with a `time_limit` before `/start`. Its board then has `#` for every tile.
          type: boolean
        status:
          description: '`playing`, `out_of_moves`, `finished`, `won` or `lost`. The list may grow.'
          type: string
        time_left_ms:
          description: With `ends_at`. Count down from this, since a device's clock may be wrong. In a turn it is as of that turn.
          type: integer
          format: int32
          minimum: 0
        token:
          description: Only in the answer to a create with an API key. Hand it to the player.
          type: string
        turn:
          description: How many turns have been played. Send it as the next move's `expected_turn`.
          type: integer
          format: int32
          minimum: 0
        waiting_for:
          description: 'Only while it is `out_of_moves`: `moves`, `countdown` or `board`. The list may grow.'
          type: string
      required:
      - rules
      - status
      - turn
      - score
      - rows
      - cols
      - colors
      - board
      - commitment
      - level_hash
      - digest
      - id
      - seed_source
      - created_at
    GamePage:
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        has_more:
          type: boolean
        next_cursor:
          type: string
      required:
      - games
      - next_cursor
      - has_more
    GameResult:
      description: How a game ended. One that is `damaged` has only that and its `id`.
      type: object
      properties:
        tags:
          description: As in a game.
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        boosters_left:
          description: If it has any left, from its level or from grants.
          $ref: '#/components/schemas/Boosters'
        boosters_used:
          description: If it used any.
          $ref: '#/components/schemas/Boosters'
        created_at:
          type: string
          format: date-time
        damaged:
          description: True for a game whose stored moves no longer replay.
          type: boolean
        end_reason:
          description: As in a game.
          type: string
        ended_at:
          type: string
          format: date-time
        goals:
          description: As in a game.
          type: array
          items:
            $ref: '#/components/schemas/GoalProgress'
        granted:
          description: The sum of its grants, if it had any.
          $ref: '#/components/schemas/Granted'
        id:
          type: string
          format: uuid
        level_hash:
          type: string
        level_name:
          description: If its level is from the catalogue.
          type: string
        moves_left:
          description: Only with a `move_limit`.
          type: integer
          format: int32
          minimum: 0
        moves_played:
          description: Its swaps and taps.
          type: integer
          format: int32
          minimum: 0
        number:
          description: As in a game.
          type: integer
          format: int32
          minimum: 0
        offline:
          description: True for a game whose player held the seed.
          type: boolean
        pass:
          description: As in a game.
          type: string
          format: uuid
        reference:
          type: string
        score:
          type: integer
          format: int64
          minimum: 0
        stars:
          description: If the level has any.
          type: integer
          format: int32
          minimum: 0
        status:
          description: As in a game. In an export, a game that has not ended is `playing` or `out_of_moves`.
          type: string
        turn:
          description: How many turns it had, of any kind.
          type: integer
          format: int32
          minimum: 0
      required:
      - id
    Goal:
      description: Something that a level asks for.
      type: object
      properties:
        name:
          description: 'For `piece`, `coat` and `layers`: the name of a kind of piece. For `combination`, optionally: one such as `bomb_bomb`.'
          type: string
        color:
          description: 'For `color`: the colour''s letter.'
          type: string
        count:
          description: How many points, tiles or specials. For pieces, layers and drops it is optional, and without it none may be left.
          type: integer
          format: int64
          minimum: 1
        kind:
          description: '`score`, `color`, `jelly`, `crates`, `drops`, `locks`, `piece`, `coat`, `special`, `layers` or `combination`. The list may grow.'
          type: string
        special:
          description: 'For `special`: a special''s kind, or `line` for `row` and `column`.'
          type: string
      required:
      - kind
    GoalProgress:
      description: A goal, and how far it is from being met.
      type: object
      properties:
        name:
          description: 'For `piece`, `coat` and `layers`: the name of a kind of piece. For `combination`, optionally: one such as `bomb_bomb`.'
          type: string
        color:
          description: 'For `color`: the colour''s letter.'
          type: string
        count:
          description: How many points, tiles or specials. For pieces, layers and drops it is optional, and without it none may be left.
          type: integer
          format: int64
          minimum: 1
        kind:
          description: '`score`, `color`, `jelly`, `crates`, `drops`, `locks`, `piece`, `coat`, `special`, `layers` or `combination`. The list may grow.'
          type: string
        remaining:
          description: Points, tiles, pieces or cells. 0 means that it is met.
          type: integer
          format: int64
          minimum: 0
        special:
          description: 'For `special`: a special''s kind, or `line` for `row` and `column`.'
          type: string
      required:
      - kind
      - remaining
    GoalResult:
      description: How one goal fared.
      type: object
      properties:
        name:
          description: 'For `piece`, `coat` and `layers`: the name of a kind of piece. For `combination`, optionally: one such as `bomb_bomb`.'
          type: string
        color:
          description: 'For `color`: the colour''s letter.'
          type: string
        count:
          description: How many points, tiles or specials. For pieces, layers and drops it is optional, and without it none may be left.
          type: integer
          format: int64
          minimum: 1
        kind:
          description: '`score`, `color`, `jelly`, `crates`, `drops`, `locks`, `piece`, `coat`, `special`, `layers` or `combination`. The list may grow.'
          type: string
        miss_rate:
          description: The share of games that did not meet it.
          type: number
          format: double
        special:
          description: 'For `special`: a special''s kind, or `line` for `row` and `column`.'
          type: string
      required:
      - kind
      - miss_rate
    Goods:
      description: What a grant can give.
      type: object
      properties:
        boosters:
          description: Up to 1,000 of each.
          $ref: '#/components/schemas/Boosters'
        continues:
          description: How many more times the game may wait for help.
          type: integer
          format: int32
          maximum: 1000
          minimum: 0
        countdown:
          description: Added to the countdown of each piece that has one.
          type: integer
          format: int32
          maximum: 1000
          minimum: 0
        moves:
          description: Added to the moves that are left.
          type: integer
          format: int32
          maximum: 1000
          minimum: 0
        specials:
          description: Specials such as `bomb`, each named as often as it is given.
          type: array
          items:
            type: string
          maxItems: 32
    GrantRequest:
      type: object
      properties:
        boosters:
          description: Up to 1,000 of each.
          $ref: '#/components/schemas/Boosters'
        continues:
          description: How many more times the game may wait for help.
          type: integer
          format: int32
          maximum: 1000
          minimum: 0
        countdown:
          description: Added to the countdown of each piece that has one.
          type: integer
          format: int32
          maximum: 1000
          minimum: 0
        grant_id:
          description: Your own name for it, which its record shows. It is required, unless `order_id` is to serve as both.
          type: string
          maxLength: 128
          minLength: 1
        moves:
          type: integer
          format: int32
          maximum: 1000
          minimum: 0
        order_id:
          description: The id of a purchase, which pays once across all games. As a `grant_id`, one of over 128 characters is shown as its SHA-256.
          type: string
          maxLength: 4096
          minLength: 1
        specials:
          description: Specials such as `bomb`, each put on a random plain tile. An offline game takes none here.
          type: array
          items:
            type: string
          maxItems: 32
    Granted:
      description: The sum of a record's grants. Compare it with what was paid for.
      type: object
      properties:
        boosters:
          $ref: '#/components/schemas/Boosters'
        continues:
          type: integer
          format: int32
          minimum: 0
        countdown:
          type: integer
          format: int32
          minimum: 0
        moves:
          type: integer
          format: int32
          minimum: 0
        specials:
          description: How many, if any.
          type: integer
          format: int32
          minimum: 0
      required:
      - moves
      - boosters
    Health:
      type: object
      properties:
        status:
          description: '`ok`.'
          type: string
      required:
      - status
    Hint:
      description: A legal swap.
      type: object
      properties:
        from:
          $ref: '#/components/schemas/Position'
        to:
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
    Hints:
      type: object
      properties:
        swaps:
          description: 'Best first: a win, then what avoids a loss, serves the goals, makes specials and clears most.'
          type: array
          items:
            $ref: '#/components/schemas/Hint'
        taps:
          description: Only with `power_ups`.
          type: array
          items:
            $ref: '#/components/schemas/TapHint'
      required:
      - swaps
    Hit:
      description: A piece that was hurt or collected.
      type: object
      properties:
        at:
          description: Its top left cell.
          $ref: '#/components/schemas/Position'
        colors:
          description: The colours that it has a layer left for, if its kind has `colors`.
          type: array
          items:
            type: string
        kind:
          description: '`jelly`, `lock`, `crate`, or the name of one of the level''s `pieces`.'
          type: string
        layers_left:
          description: At 0 it is gone.
          type: integer
          format: int32
          minimum: 0
        times_hit:
          description: How often it has now been hurt, if boards show that.
          type: integer
          format: int32
          minimum: 0
      required:
      - at
      - kind
      - layers_left
    Level:
      description: A level. In a record it is in canonical form.
      type: object
      properties:
        allow_specials:
          description: 'Which specials a match can make: any of `line`, `bomb`, `rainbow`, `seeker`.'
          type: array
          items:
            type: string
          maxItems: 16
        boosters:
          description: The boosters that a game starts with.
          $ref: '#/components/schemas/Boosters'
        colors:
          description: How many colours are dealt. The default is 5.
          type: integer
          format: int32
          maximum: 8
          minimum: 3
        cols:
          description: The width of a full rectangle, in place of `shape`. The default is 8.
          type: integer
          format: int32
          maximum: 32
          minimum: 1
        continues:
          description: How many times a game may stop at `out_of_moves` and wait for a grant.
          type: integer
          format: int32
          maximum: 100
          minimum: 0
        conveyors:
          description: Loops that move after each move.
          type: array
          items:
            $ref: '#/components/schemas/Conveyor'
          maxItems: 64
        crates:
          description: 'Rows of digits: the layers of crate on each cell, with `0` or `.` for none.'
          type: array
          items:
            type: string
        deals:
          description: Regions with a deal of their own.
          type: array
          items:
            $ref: '#/components/schemas/Deal'
          maxItems: 32
        directions:
          description: 'Rows of `v`, `^`, `<` and `>`: the way that each cell''s tile falls. `.` is `v`.'
          type: array
          items:
            type: string
        drops:
          description: Where drops start.
          type: array
          items:
            $ref: '#/components/schemas/PlacedDrop'
          maxItems: 1024
        end_bonus:
          description: What a win earns for the moves that are left.
          $ref: '#/components/schemas/EndBonus'
        exits:
          description: Where drops leave. By default, the last cell of each lane.
          type: array
          items:
            $ref: '#/components/schemas/Position'
          maxItems: 1024
        goals:
          description: What it takes to win. With none, the game ends as `finished`.
          type: array
          items:
            $ref: '#/components/schemas/Goal'
          maxItems: 12
        gravity:
          description: '`through`, the default: tiles fall past blockers. With `stop` they do not, and with `slide` they slide round them.'
          type: string
        holes_stop:
          description: Holes stop tiles, which by default fall through them.
          type: boolean
        jelly:
          description: 'Rows of digits: the layers of jelly under each cell, with `0` or `.` for none.'
          type: array
          items:
            type: string
        locks:
          description: 'Rows of digits: the layers of lock on each tile, with `0` or `.` for none.'
          type: array
          items:
            type: string
        meta:
          description: The designer's own, such as a `title`, `notes`, a target `win_rate` and `help` for each piece. It is kept, and is in no hash.
          type: object
        move_limit:
          description: How many swaps a game has. By default there is no limit.
          type: integer
          format: int32
          maximum: 10000
          minimum: 1
        pace_ms:
          description: The least time between a player's moves, in milliseconds.
          type: integer
          format: int32
          maximum: 60000
          minimum: 1
        pieces:
          description: The level's own kinds of piece.
          type: array
          items:
            $ref: '#/components/schemas/PieceKind'
          maxItems: 32
        play_to_limit:
          description: Play on after the goals are met, and judge the game at its end.
          type: boolean
        portals:
          description: A tile that leaves `from` arrives in `to`.
          type: array
          items:
            $ref: '#/components/schemas/Link'
          maxItems: 1024
        power_ups:
          description: Specials have no colour, and fire on a tap or any swap.
          type: boolean
        refills:
          description: Up to 10,000 colour letters, used for refills before the random stream. Not a secret.
          type: string
        rows:
          description: The height of a full rectangle, in place of `shape`. The default is 8.
          type: integer
          format: int32
          maximum: 32
          minimum: 1
        rules:
          description: The version of the rules. By default the newest, which is 3.
          type: integer
          format: int32
        shape:
          description: |-
            One string a row, up to 32 x 32: `#` a random tile, `.` a hole, a letter of `RGBYPOWN` a fixed tile, `_` an empty cell.
            Here and for every layer, one string with line breaks is read too.
          type: array
          items:
            type: string
        spawners:
          description: The only cells that make tiles. By default, the first cell of each lane.
          type: array
          items:
            $ref: '#/components/schemas/Spawner'
          maxItems: 1024
        specials:
          description: The specials on the board at the start.
          type: array
          items:
            $ref: '#/components/schemas/PlacedSpecial'
          maxItems: 1024
        stars:
          description: Ascending scores, each of which earns a star.
          type: array
          items:
            type: integer
            format: int64
          maxItems: 10
        tables:
          description: What spawners draw from.
          type: array
          items:
            $ref: '#/components/schemas/Table'
          maxItems: 32
        time_limit:
          description: How many seconds a game lasts, from `/start`.
          type: integer
          format: int32
          maximum: 86400
          minimum: 1
        walls:
          description: Edges between two cells, across which nothing falls, slides, swaps or spreads.
          type: array
          items:
            $ref: '#/components/schemas/Link'
          maxItems: 2048
        weights:
          description: How often each of the level's colours comes.
          type: array
          items:
            type: integer
            format: int32
          maxItems: 8
    LevelPage:
      type: object
      properties:
        has_more:
          type: boolean
        levels:
          type: array
          items:
            $ref: '#/components/schemas/CatalogueEntry'
        next_cursor:
          type: string
      required:
      - levels
      - next_cursor
      - has_more
    LevelStats:
      type: object
      properties:
        name:
          type: string
        versions:
          description: Newest first.
          type: array
          items:
            $ref: '#/components/schemas/VersionStats'
      required:
      - name
      - versions
    LevelVersion:
      type: object
      properties:
        level_hash:
          type: string
        pushed_at:
          type: string
          format: date-time
      required:
      - level_hash
      - pushed_at
    Link:
      description: 'Two cells: the ends of a portal, or the sides of a wall.'
      type: object
      properties:
        from:
          $ref: '#/components/schemas/Position'
        to:
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
    Match:
      description: Tiles of one colour that clear together.
      type: object
      properties:
        cells:
          description: In reading order.
          type: array
          items:
            $ref: '#/components/schemas/Position'
        color:
          description: The colour's letter.
          type: string
      required:
      - color
      - cells
    Move:
      description: What took a turn.
      type: object
      properties:
        at:
          description: Of a tap, or a boost with `hammer`, `row` or `column`.
          $ref: '#/components/schemas/Position'
        booster:
          description: 'Of a boost: `hammer`, `shuffle`, `row`, `column` or `free_swap`. The list may grow.'
          type: string
        boosters:
          description: Of a grant.
          $ref: '#/components/schemas/Boosters'
        continues:
          description: Of a grant.
          type: integer
          format: int32
        countdown:
          description: Of a grant.
          type: integer
          format: int32
        from:
          description: Of a swap, or a boost with `free_swap`.
          $ref: '#/components/schemas/Position'
        grant_id:
          description: Of a grant.
          type: string
        kind:
          description: '`swap`, `tap`, `boost` or `grant`. The list may grow.'
          type: string
        moves:
          description: Of a grant.
          type: integer
          format: int32
        specials:
          description: Of a grant.
          type: array
          items:
            type: string
        to:
          description: Of a swap, or a boost with `free_swap`.
          $ref: '#/components/schemas/Position'
      required:
      - kind
    MoveEvidence:
      description: One move of a [`Screen`].
      type: object
      properties:
        evidence:
          description: How far it raised or lowered the game's evidence.
          type: number
          format: double
        goals:
          description: How many things it took off the goals, if the level has any besides a score.
          $ref: '#/components/schemas/Earned'
        index:
          description: Its place in the record, from 0.
          type: integer
          format: int32
          minimum: 0
        points:
          description: What it scored.
          $ref: '#/components/schemas/Earned'
      required:
      - index
      - evidence
      - points
    MoveMeta:
      description: What cannot be verified about a move. A verifier ignores it, so it may grow.
      type: object
      properties:
        played_at:
          type: string
          format: date-time
    MovesAnswer:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
      required:
      - game
    MovesRequest:
      type: object
      properties:
        expected_turn:
          description: The `turn` that the first move was played from.
          type: integer
          format: int32
          minimum: 0
        finish:
          description: End the game after them.
          type: boolean
        moves:
          description: As in a record. Each `score` and `digest` that is present is checked.
          type: array
          items:
            $ref: '#/components/schemas/RecordedMove'
          maxItems: 1000
      required:
      - expected_turn
    NearMiss:
      description: The losses that were close.
      type: object
      properties:
        moves:
          description: From 1 to 5.
          type: integer
          format: int32
          minimum: 0
        share:
          description: The share of losses that so many more moves would have won.
          type: number
          format: double
      required:
      - moves
      - share
    NewGame:
      description: A level, and how to play it. Every field is optional.
      type: object
      properties:
        tags:
          description: 'Up to 8 pairs of short texts, such as `{"ab": "B"}`. They come back on the game, its record and its result.'
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        allow_specials:
          description: 'Which specials a match can make: any of `line`, `bomb`, `rainbow`, `seeker`.'
          type: array
          items:
            type: string
          maxItems: 16
        boosters:
          description: The boosters that a game starts with.
          $ref: '#/components/schemas/Boosters'
        colors:
          description: How many colours are dealt. The default is 5.
          type: integer
          format: int32
          maximum: 8
          minimum: 3
        cols:
          description: The width of a full rectangle, in place of `shape`. The default is 8.
          type: integer
          format: int32
          maximum: 32
          minimum: 1
        continues:
          description: How many times a game may stop at `out_of_moves` and wait for a grant.
          type: integer
          format: int32
          maximum: 100
          minimum: 0
        conveyors:
          description: Loops that move after each move.
          type: array
          items:
            $ref: '#/components/schemas/Conveyor'
          maxItems: 64
        crates:
          description: 'Rows of digits: the layers of crate on each cell, with `0` or `.` for none.'
          type: array
          items:
            type: string
        deal:
          description: |-
            Any text. The first board is dealt from it, and all later chance from the seed. So games with one `deal`
            share a board, and each has secret refills.
          type: string
          maxLength: 128
          minLength: 1
        deals:
          description: Regions with a deal of their own.
          type: array
          items:
            $ref: '#/components/schemas/Deal'
          maxItems: 32
        directions:
          description: 'Rows of `v`, `^`, `<` and `>`: the way that each cell''s tile falls. `.` is `v`.'
          type: array
          items:
            type: string
        drops:
          description: Where drops start.
          type: array
          items:
            $ref: '#/components/schemas/PlacedDrop'
          maxItems: 1024
        end_bonus:
          description: What a win earns for the moves that are left.
          $ref: '#/components/schemas/EndBonus'
        exits:
          description: Where drops leave. By default, the last cell of each lane.
          type: array
          items:
            $ref: '#/components/schemas/Position'
          maxItems: 1024
        expires_at:
          description: When the game ends, whether it is idle or not.
          type: string
          format: date-time
        extra:
          description: A grant that is the game's first turn, with the `grant_id` `extra`.
          $ref: '#/components/schemas/Goods'
        finish:
          description: 'For an offline game: ends it after `moves`.'
          type: boolean
        goals:
          description: What it takes to win. With none, the game ends as `finished`.
          type: array
          items:
            $ref: '#/components/schemas/Goal'
          maxItems: 12
        gravity:
          description: '`through`, the default: tiles fall past blockers. With `stop` they do not, and with `slide` they slide round them.'
          type: string
        holes_stop:
          description: Holes stop tiles, which by default fall through them.
          type: boolean
        jelly:
          description: 'Rows of digits: the layers of jelly under each cell, with `0` or `.` for none.'
          type: array
          items:
            type: string
        level:
          description: A name in the catalogue, in place of a level's fields. The game gets its newest version.
          type: string
          maxLength: 64
        level_hash:
          description: 'With `level`: that version, and not the newest.'
          type: string
        locks:
          description: 'Rows of digits: the layers of lock on each tile, with `0` or `.` for none.'
          type: array
          items:
            type: string
        meta:
          description: The designer's own, such as a `title`, `notes`, a target `win_rate` and `help` for each piece. It is kept, and is in no hash.
          type: object
        move_limit:
          description: How many swaps a game has. By default there is no limit.
          type: integer
          format: int32
          maximum: 10000
          minimum: 1
        moves:
          description: 'For an offline game: its first moves, as on `/games/{id}/moves`. If one is refused, no game is created.'
          type: array
          items:
            $ref: '#/components/schemas/RecordedMove'
          maxItems: 1000
        number:
          description: 'Only with a pass''s token: the game''s number in the pass, from 1.'
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
        offline:
          description: Shows the game's `seed` and `level` to its player, who can then play with no signal, and look ahead.
          type: boolean
        pace_ms:
          description: The least time between a player's moves, in milliseconds.
          type: integer
          format: int32
          maximum: 60000
          minimum: 1
        pieces:
          description: The level's own kinds of piece.
          type: array
          items:
            $ref: '#/components/schemas/PieceKind'
          maxItems: 32
        play_to_limit:
          description: Play on after the goals are met, and judge the game at its end.
          type: boolean
        portals:
          description: A tile that leaves `from` arrives in `to`.
          type: array
          items:
            $ref: '#/components/schemas/Link'
          maxItems: 1024
        power_ups:
          description: Specials have no colour, and fire on a tap or any swap.
          type: boolean
        reference:
          description: Your own label, such as a player's id. It is returned as given.
          type: string
          maxLength: 128
        refills:
          description: Up to 10,000 colour letters, used for refills before the random stream. Not a secret.
          type: string
        rows:
          description: The height of a full rectangle, in place of `shape`. The default is 8.
          type: integer
          format: int32
          maximum: 32
          minimum: 1
        rules:
          description: The version of the rules. By default the newest, which is 3.
          type: integer
          format: int32
        seed:
          description: |-
            Decides the deal and every refill. By default the server picks a secret one.
            A whole number below 2^53 is read as its digits. With API keys, it needs 32 characters.
          type: string
          maxLength: 128
          minLength: 1
        shape:
          description: |-
            One string a row, up to 32 x 32: `#` a random tile, `.` a hole, a letter of `RGBYPOWN` a fixed tile, `_` an empty cell.
            Here and for every layer, one string with line breaks is read too.
          type: array
          items:
            type: string
        spawners:
          description: The only cells that make tiles. By default, the first cell of each lane.
          type: array
          items:
            $ref: '#/components/schemas/Spawner'
          maxItems: 1024
        specials:
          description: The specials on the board at the start.
          type: array
          items:
            $ref: '#/components/schemas/PlacedSpecial'
          maxItems: 1024
        stars:
          description: Ascending scores, each of which earns a star.
          type: array
          items:
            type: integer
            format: int64
          maxItems: 10
        tables:
          description: What spawners draw from.
          type: array
          items:
            $ref: '#/components/schemas/Table'
          maxItems: 32
        time_limit:
          description: How many seconds a game lasts, from `/start`.
          type: integer
          format: int32
          maximum: 86400
          minimum: 1
        walls:
          description: Edges between two cells, across which nothing falls, slides, swaps or spreads.
          type: array
          items:
            $ref: '#/components/schemas/Link'
          maxItems: 2048
        weights:
          description: How often each of the level's colours comes.
          type: array
          items:
            type: integer
            format: int32
          maxItems: 8
    Order:
      description: Whether an order has paid. Once its game is deleted or erased, that is all that is known.
      type: object
      properties:
        game:
          description: The game that it paid.
          type: string
          format: uuid
        granted:
          $ref: '#/components/schemas/Goods'
        lost:
          description: Only `true`, if a restore has taken the grant away. Send it to the same game again, or refund it.
          type: boolean
        paid:
          type: boolean
        paid_at:
          type: string
          format: date-time
        reference:
          description: The game's `reference`.
          type: string
        turn:
          description: The game's turn after the grant.
          type: integer
          format: int32
          minimum: 0
      required:
      - paid
    Pace:
      description: The times from each of a player's moves to the next, in a [`Screen`].
      type: object
      properties:
        least_ms:
          description: The shortest.
          type: integer
          format: int64
          minimum: 0
        median_ms:
          description: The middle one.
          type: integer
          format: int64
          minimum: 0
        most_ms:
          description: The longest.
          type: integer
          format: int64
          minimum: 0
      required:
      - least_ms
      - median_ms
      - most_ms
    Pass:
      type: object
      properties:
        tags:
          description: As given at creation.
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        closed:
          type: boolean
        created_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
        games:
          type: integer
          format: int32
          minimum: 0
        id:
          type: string
          format: uuid
        left:
          description: The rest of the allowance. It is final once the pass is `closed`.
          $ref: '#/components/schemas/Goods'
        levels:
          description: As given at creation.
          type: string
        next:
          description: The number of the game that it waits for.
          type: integer
          format: int32
          minimum: 0
        reference:
          type: string
        secret:
          description: With `token`. Game n has the seed HMAC-SHA-256 of n's digits under this text, in lower-case hex.
          type: string
        spent:
          description: What its games have been granted out of the allowance.
          $ref: '#/components/schemas/Goods'
        token:
          description: Only when it is created. Hand it to the device.
          type: string
      required:
      - id
      - reference
      - games
      - next
      - spent
      - left
      - closed
      - created_at
      - expires_at
    PassRequest:
      type: object
      properties:
        tags:
          description: Each game of the pass gets these.
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        allowance:
          description: What the device may grant itself, across all those games. Take it out of the player's wallet.
          $ref: '#/components/schemas/Goods'
        expires_at:
          description: After this it takes no more games. The default is 30 days from now.
          type: string
          format: date-time
        games:
          description: How many games it can start.
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
        levels:
          description: Only the levels whose names start with this. By default, all.
          type: string
          maxLength: 64
        reference:
          description: The player. Each game of the pass gets this `reference`.
          type: string
          maxLength: 128
          minLength: 1
      required:
      - reference
      - games
    Piece:
      description: A piece of one of the level's own kinds. `row` and `col` are those of its top left cell.
      type: object
      properties:
        name:
          type: string
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
        colors:
          description: The letters of the colours that it has a layer left for, if its kind has `colors`.
          type: array
          items:
            type: string
        cols:
          description: Only if it has several cells.
          type: integer
          format: int32
        countdown:
          description: The moves until it loses the game.
          type: integer
          format: int32
        layers:
          type: integer
          format: int32
        rows:
          description: Only if it has several cells.
          type: integer
          format: int32
        slot:
          description: '`body`, `cover`, `floor` or `buried`. The list may grow.'
          type: string
        times_hit:
          description: How often it has been hurt, if a reaction of its kind waits for several hits.
          type: integer
          format: int64
      required:
      - name
      - slot
      - row
      - col
      - layers
    PieceKind:
      description: A kind of piece that a level declares, and where its pieces start.
      type: object
      properties:
        name:
          type: string
          maxLength: 64
          minLength: 1
        at:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
          maxItems: 1024
        coats:
          description: 'For a floor: matches and blasts lay more of it. `true` is from `start`. See `/level.schema.json`.'
        color:
          description: The letter of the only colour that hurts it.
          type: string
        colors:
          description: Colours' letters. It has a layer for each, which they take in any order.
          type: array
          items:
            type: string
          maxItems: 8
        countdown:
          description: It loses one a move, and at 0 the game cannot go on.
          type: integer
          format: int32
          maximum: 999
          minimum: 1
        emits:
          description: Short for a reaction that puts an entry beside it or anywhere, on a hit or a move.
          $ref: '#/components/schemas/Entry'
        endless:
          description: It never loses a layer, and each hit counts towards its goal.
          type: boolean
        exits:
          description: 'For a body or a cover: the cells at which it is collected.'
          type: array
          items:
            $ref: '#/components/schemas/Position'
          maxItems: 1024
        falls:
          description: For a body or a cover.
          type: boolean
        hides:
          description: 'For a cover: the tile under it does not match.'
          type: boolean
        hit_by:
          description: The ways in which it is hurt. With none it is unbreakable.
          type: array
          items:
            description: '`match`, `beside` or `blast`; or a way with more to say. See `/level.schema.json`.'
          maxItems: 16
        layers:
          description: 'Rows of digits: each cell''s layers, with `0` or `.` for none.'
          type: array
          items:
            type: string
        leaves:
          description: 'Short for a reaction on `break`: an entry that takes its place, or a `blast`.'
          $ref: '#/components/schemas/Entry'
        passes:
          description: 'For what does not fall: tiles fall through it, under any `gravity`.'
          type: boolean
        path:
          description: The cells that it steps `ahead` along. Without one, it makes for its nearest exit.
          type: array
          items:
            $ref: '#/components/schemas/Position'
          maxItems: 1024
        pins:
          description: 'For a floor: any of `swap` and `fall`, which the thing on it cannot do.'
          type: array
          items:
            type: string
        reactions:
          type: array
          items:
            $ref: '#/components/schemas/Reaction'
          maxItems: 8
        shields:
          description: 'With `false`, a cover is a mark: its tile plays as any other, and the mark breaks with it.'
          type: boolean
        slot:
          description: '`body`, `cover`, `floor` or `buried`.'
          type: string
        spreads:
          description: After a move in which none of it was hit, it takes a neighbouring plain tile.
          type: boolean
        stops_blasts:
          description: A line's blast ends here.
          type: boolean
        swaps:
          description: For a body or a cover.
          type: boolean
      required:
      - name
      - slot
    PlacedDrop:
      description: Where a drop starts. It is a position, with its keys in the order of the canonical form.
      type: object
      properties:
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
      required:
      - col
      - row
    PlacedSpecial:
      description: A special on the board.
      type: object
      properties:
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
        kind:
          description: '`row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.'
          type: string
      required:
      - col
      - kind
      - row
    Placement:
      description: Where one piece starts, by the `row` and `col` of its top left cell; or a `count` of pieces that chance places.
      type: object
      properties:
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
        cols:
          description: The default is 1.
          type: integer
          format: int32
          maximum: 32
          minimum: 1
        count:
          description: So many are placed afresh in each game.
          type: integer
          format: int32
          maximum: 1024
          minimum: 1
        countdown:
          description: In place of its kind's.
          type: integer
          format: int32
          maximum: 999
          minimum: 1
        layers:
          description: The default is 1.
          type: integer
          format: int32
          maximum: 999
          minimum: 1
        rows:
          description: The default is 1.
          type: integer
          format: int32
          maximum: 32
          minimum: 1
        within:
          description: 'With `count`: each lies wholly on this. By default, anywhere. The name of a floor, or a list of cells. See `/level.schema.json`.'
    Position:
      description: A cell, counted from 0 with row 0 on top.
      type: object
      properties:
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
      required:
      - row
      - col
    Problem:
      description: An error (RFC 9457). The request changed nothing, unless `code` is `outcome_unknown`.
      type: object
      properties:
        title:
          description: The name of the HTTP status.
          type: string
        type:
          description: Always `about:blank`; use `code`.
          type: string
        cells:
          description: The cells at fault, where there are any.
          type: array
          items:
            $ref: '#/components/schemas/Position'
        code:
          description: |-
            Stable, for programs. Each operation lists its codes, and the lists may grow. Besides those, a wrong
            route is `not_found`, a wrong method `method_not_allowed`, and a bug in the server `internal`.
          type: string
        detail:
          description: 'For people: what to change.'
          type: string
        field:
          description: The field at fault, such as `goals[0].count`.
          type: string
        index:
          description: 'In a batch of moves: the one at fault, from 0.'
          type: integer
          format: int32
          minimum: 0
        next:
          description: 'With `wrong_number`: the number that the pass waits for.'
          type: integer
          format: int32
          minimum: 0
        next_cursor:
          description: 'With a `cursor` that a restore has lost: the one to go on from.'
          type: string
        reason:
          description: Why a level or a field is refused, such as `hole`, `circle` or `out_of_range`. Stable, for programs. The list may grow.
          type: string
        retry_after_ms:
          description: 'With `too_soon`: the wait, which `Retry-After` can only give in whole seconds.'
          type: integer
          format: int64
          minimum: 0
        status:
          type: integer
          format: int32
          minimum: 0
        turn:
          description: 'With `stale_turn`: the game''s turn.'
          type: integer
          format: int32
          minimum: 0
      required:
      - type
      - title
      - status
      - code
      - detail
    Reaction:
      description: When this happens, do that, there. It has one of `put`, `blast`, `step` and `add`.
      type: object
      properties:
        add:
          $ref: '#/components/schemas/Addition'
        blast:
          description: The kind of blast that fires, such as `bomb`.
          type: string
        count:
          description: How many cells it acts on, or steps over. The default is 1.
          type: integer
          format: int32
          maximum: 16
          minimum: 1
        every:
          description: Once in so many hits, or moves. The default is 1.
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
        'on':
          description: '`hit`, `break`, `move`, `quiet_move` (none of its kind was hit) or `empty` (a floor''s cell is left so).'
          type: string
        put:
          $ref: '#/components/schemas/Entry'
        step:
          description: It changes places with what is `upstream`, `downstream`, `ahead` or on a `random` side.
          type: string
        to:
          description: '`self`, the default, `beside` or `anywhere`.'
          type: string
      required:
      - 'on'
    Record:
      description: |-
        A game written down. To verify one, only `level`, `seed` and the moves themselves are needed:
        every score, digest, commitment and status that is present is a claim to check.
      type: object
      properties:
        commitment:
          description: SHA-256 of the seed, in hex.
          type: string
        deal:
          description: The text that the first board was dealt from, if that was not the seed. It comes with the seed.
          type: string
        digest:
          type: string
        id:
          description: Up to 128 characters. A verdict repeats it.
          type: string
        level:
          $ref: '#/components/schemas/Level'
        meta:
          $ref: '#/components/schemas/RecordMeta'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/RecordedMove'
        rules:
          description: The default is the level's, or else the earliest that have all of its fields.
          type: integer
          format: int32
        score:
          type: integer
          format: int64
        seed:
          description: Present only where the reader may see it.
          type: string
        status:
          description: As in a game.
          type: string
      required:
      - level
    RecordMeta:
      description: What cannot be verified about a game. A verifier ignores it, so it may grow.
      type: object
      properties:
        tags:
          description: As in a game.
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        created_at:
          type: string
          format: date-time
        damaged:
          description: In the feed, true for a game whose stored moves no longer replay. Its level and moves are then empty.
          type: boolean
        end_reason:
          description: As in a game.
          type: string
        ended_at:
          type: string
          format: date-time
        ends_at:
          description: When the time of a game with a `time_limit` is up.
          type: string
          format: date-time
        level_hash:
          description: As in a game.
          type: string
        level_name:
          description: As in a game.
          type: string
        number:
          description: As in a game.
          type: integer
          format: int32
          minimum: 0
        offline:
          description: True for a game whose player held the seed, and so could look ahead.
          type: boolean
        pass:
          description: As in a game.
          type: string
        reference:
          type: string
        seed_source:
          description: '`server` or `caller`.'
          type: string
        stars:
          description: As in a game.
          type: integer
          format: int32
          minimum: 0
    RecordPage:
      type: object
      properties:
        has_more:
          type: boolean
        next_cursor:
          description: Always present. In the feed, keep it, and ask again later for the games that end meanwhile.
          type: string
        records:
          type: array
          items:
            $ref: '#/components/schemas/Record'
      required:
      - records
      - next_cursor
      - has_more
    RecordedMove:
      description: A move in a record, with what the record claims of it.
      type: object
      properties:
        at:
          description: Of a tap, or a boost with `hammer`, `row` or `column`.
          $ref: '#/components/schemas/Position'
        booster:
          description: 'Of a boost: `hammer`, `shuffle`, `row`, `column` or `free_swap`. The list may grow.'
          type: string
        boosters:
          description: Of a grant.
          $ref: '#/components/schemas/Boosters'
        continues:
          description: Of a grant.
          type: integer
          format: int32
        countdown:
          description: Of a grant.
          type: integer
          format: int32
        digest:
          description: The game's digest after this move.
          type: string
        from:
          description: Of a swap, or a boost with `free_swap`.
          $ref: '#/components/schemas/Position'
        grant_id:
          description: Of a grant.
          type: string
        kind:
          description: '`swap` (the default), `tap`, `boost` or `grant`. The list may grow.'
          type: string
        meta:
          $ref: '#/components/schemas/MoveMeta'
        moves:
          description: Of a grant.
          type: integer
          format: int32
        score:
          description: The game's score after this move.
          type: integer
          format: int64
        specials:
          description: Of a grant.
          type: array
          items:
            type: string
        to:
          description: Of a swap, or a boost with `free_swap`.
          $ref: '#/components/schemas/Position'
    ReplayedTurn:
      description: A move of a record, played again.
      type: object
      properties:
        board:
          description: After this move, and any shuffle.
          $ref: '#/components/schemas/Board'
        move:
          $ref: '#/components/schemas/Move'
        points:
          description: The sum of the steps' points.
          type: integer
          format: int64
          minimum: 0
        score:
          description: The total after this move.
          type: integer
          format: int64
          minimum: 0
        shuffle:
          description: Where that shuffle put each tile. Lift every `from`, then put down every `to`.
          type: array
          items:
            $ref: '#/components/schemas/Shuffled'
        shuffled:
          description: Whether the board was shuffled after the last step.
          type: boolean
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
      required:
      - move
      - steps
      - points
      - shuffled
      - score
      - board
    ResultPage:
      type: object
      properties:
        has_more:
          type: boolean
        next_cursor:
          description: Always present. Keep it, and ask again.
          type: string
        results:
          type: array
          items:
            $ref: '#/components/schemas/GameResult'
      required:
      - results
      - next_cursor
      - has_more
    Scores:
      description: The games' scores. Each `p` is the lowest that so many games in a hundred did not beat.
      type: object
      properties:
        mean:
          type: number
          format: double
        p10:
          type: integer
          format: int64
          minimum: 0
        p25:
          type: integer
          format: int64
          minimum: 0
        p50:
          type: integer
          format: int64
          minimum: 0
        p75:
          type: integer
          format: int64
          minimum: 0
        p90:
          type: integer
          format: int64
          minimum: 0
        p99:
          type: integer
          format: int64
          minimum: 0
      required:
      - mean
      - p10
      - p25
      - p50
      - p75
      - p90
      - p99
    Screen:
      description: The evidence that a game's player knew its refills. [`screen`](crate::screen) has an example.
      type: object
      properties:
        copy_of:
          description: 'An earlier record with this level, seed and moves: its `id`, or else `#` and its place from 1.'
          type: string
        evidence:
          description: |-
            The highest that the evidence stood after any move, from 0 up.
            An honest game reaches 3 at most once in 1,000, 4 once in 10,000, and so on, whatever the player's skill.
          type: number
          format: double
        flagged:
          description: Whether the evidence reaches the threshold.
          type: boolean
        moves:
          description: 'If they are asked for, as by `?steps=true`: all moves but grants and those that drew nothing.'
          type: array
          items:
            $ref: '#/components/schemas/MoveEvidence'
        over_budget_at:
          description: 'Only if the budget of work ran out: the index of the first move that was not weighed.'
          type: integer
          format: int32
          minimum: 0
        pace:
          description: From `played_at`. An offline game has none.
          $ref: '#/components/schemas/Pace'
        top_moves:
          description: Up to five moves that added to the evidence, those that added most first.
          type: array
          items:
            $ref: '#/components/schemas/MoveEvidence'
      required:
      - evidence
      - flagged
      - top_moves
    Shuffled:
      description: Where a shuffle put one tile.
      type: object
      properties:
        from:
          description: Where it was.
          $ref: '#/components/schemas/Position'
        tile:
          description: Its colour's letter, which is new if the tiles had to be dealt afresh.
          type: string
        to:
          description: Where it is.
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
      - tile
    Simulation:
      description: How a bot fared on a level.
      type: object
      properties:
        advice:
          description: What `match3 lint` says of the level.
          type: array
          items:
            $ref: '#/components/schemas/Advice'
        bot:
          description: '`random`, `greedy`, `planner`, or the like of `skill 0.3`.'
          type: string
        countdown_rate:
          description: The share of games that a countdown ended, if the level has one.
          type: number
          format: double
        extra_turns:
          description: Played past the limit, for the chart alone.
          type: integer
          format: int64
          minimum: 0
        games:
          description: How many were played.
          type: integer
          format: int64
          minimum: 0
        goals:
          description: In the level's order.
          type: array
          items:
            $ref: '#/components/schemas/GoalResult'
        hardest_goal:
          description: The index of the goal that was missed most.
          type: integer
          minimum: 0
        level_hash:
          description: Of the level that was played.
          type: string
        move_limit:
          description: The level's.
          type: integer
          format: int32
          minimum: 0
        moves_in_time:
          description: How many moves fit in the level's `time_limit`, if it has one.
          type: integer
          format: int32
          minimum: 0
        no_moves_rate:
          description: The share of games that this ended.
          type: number
          format: double
        over_budget:
          description: Whether the budget of work ran out. `games` then says how many were played.
          type: boolean
        score:
          description: At the end of a game.
          $ref: '#/components/schemas/Scores'
        seed:
          description: As it was given.
          type: string
        shuffles_per_game:
          description: How often the board ran out of moves.
          type: number
          format: double
        skill:
          description: From 0 to 1.
          type: number
          format: double
        stars:
          description: The share of games that earned each number of stars, from none up.
          type: array
          items:
            type: number
            format: double
        steps:
          description: Of the turns within the limit.
          type: integer
          format: int64
          minimum: 0
        trouble:
          description: If it was asked for.
          $ref: '#/components/schemas/Trouble'
        tuned:
          description: If `win_rate` was given.
          $ref: '#/components/schemas/Tuned'
        turns:
          description: Played within the level's limit.
          type: integer
          format: int64
          minimum: 0
        win_rate:
          description: From 0 to 1.
          type: number
          format: double
        win_rate_by_move_limit:
          description: Up to one and a half times the level's limit.
          type: array
          items:
            $ref: '#/components/schemas/ChartPoint'
        win_rate_high:
          description: The high end.
          type: number
          format: double
        win_rate_low:
          description: The low end of its 95% interval.
          type: number
          format: double
        wins:
          description: A level with no goals has none.
          type: integer
          format: int64
          minimum: 0
      required:
      - games
      - turns
      - extra_turns
      - steps
      - wins
      - win_rate
      - win_rate_low
      - win_rate_high
      - score
      - stars
      - shuffles_per_game
      - no_moves_rate
      - goals
      - win_rate_by_move_limit
      - level_hash
      - bot
      - skill
      - seed
      - advice
      - over_budget
    SimulationRequest:
      description: A level, and how to have a bot play it.
      type: object
      properties:
        bot:
          description: '`random`, `greedy` or `planner`. With neither this nor `skill`, it is `greedy`.'
          type: string
        explain:
          description: Adds `trouble` to the answer.
          type: boolean
        games:
          description: 1,000 unless it is given.
          type: integer
          format: int32
          maximum: 100000
          minimum: 1
        level:
          $ref: '#/components/schemas/Level'
        seconds_per_move:
          description: For a level with a `time_limit`. It is 2 unless it is given.
          type: number
          format: double
          maximum: 86400
          minimum: 0.001
        seed:
          description: The same seed gives the same answer, and the same figures as `match3 simulate`. It is `0` unless it is given.
          type: string
          maxLength: 128
        skill:
          description: 'In place of `bot`: 0 is `random`, 0.5 is `greedy` and 1 is `planner`.'
          type: number
          format: double
          maximum: 1
          minimum: 0
        win_rate:
          description: Above 0 and below 1. The level is tuned to it, and the answer is of the tuned level.
          type: number
          format: double
          maximum: 1
          minimum: 0
      required:
      - level
    Spawn:
      description: Something new on a cell, which falls in or is placed there.
      type: object
      properties:
        at:
          description: Where it rests.
          $ref: '#/components/schemas/Position'
        colors:
          description: With a `piece` whose kind has `colors`.
          type: array
          items:
            type: string
        countdown:
          description: With a `piece` that has one.
          type: integer
          format: int32
          minimum: 0
        from:
          description: 'In `placed` and `grown`: the piece that put it, unless that was on this cell.'
          $ref: '#/components/schemas/Position'
        layers:
          description: With `piece`.
          type: integer
          format: int32
          minimum: 0
        path:
          description: 'In `spawns`, unless the level''s columns fall straight down: each cell that it is on.'
          type: array
          items:
            $ref: '#/components/schemas/Position'
        piece:
          description: The name of the piece that it brings.
          type: string
        slot:
          description: With `piece`.
          type: string
        special:
          description: The special that the cell then has.
          type: string
        tick:
          description: 'With `path`: when it is on the first of them. It goes one cell a tick.'
          type: integer
          format: int32
          minimum: 0
        ticks:
          description: 'Only if it waits on the way: when it reaches each cell of `path`.'
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        tile:
          description: The character that the cell then shows.
          type: string
      required:
      - at
      - tile
    Spawner:
      description: A cell that makes tiles.
      type: object
      properties:
        row:
          type: integer
          format: int32
        col:
          type: integer
          format: int32
        first:
          description: It fills its own cell before the cell upstream may.
          type: boolean
        table:
          description: One of `tables`. By default, the one called `default`, or else the level's colours.
          type: string
      required:
      - col
      - row
    Step:
      description: |-
        One round of a cascade. Apply `countdowns`, `revealed`, `hits`, `cleared`, `created`, `placed`, `walks`,
        `falls`, `spawns` and `grown`, in that order, and you have `board`.
      type: object
      properties:
        added:
          description: The moves and points that pieces gave.
          type: array
          items:
            $ref: '#/components/schemas/Added'
        blasts:
          description: What fired, in firing order.
          type: array
          items:
            $ref: '#/components/schemas/Blast'
        board:
          $ref: '#/components/schemas/Board'
        cleared:
          description: Exactly the cells that lose their tile or body.
          type: array
          items:
            $ref: '#/components/schemas/Position'
        collected:
          description: The cells of the drops and pieces that left by an exit.
          type: array
          items:
            $ref: '#/components/schemas/Position'
        converted:
          description: The tiles that a rainbow combination turned into specials.
          type: array
          items:
            $ref: '#/components/schemas/Converted'
        countdowns:
          description: The countdowns that changed.
          type: array
          items:
            $ref: '#/components/schemas/Countdown'
        created:
          description: The specials that matches made.
          type: array
          items:
            $ref: '#/components/schemas/Created'
        falls:
          description: Lift every `from`, then put down every `to`.
          type: array
          items:
            $ref: '#/components/schemas/Fall'
        goals:
          description: The level's goals, after this step.
          type: array
          items:
            $ref: '#/components/schemas/GoalProgress'
        grown:
          description: What floors put once tiles had fallen.
          type: array
          items:
            $ref: '#/components/schemas/Spawn'
        hits:
          description: The pieces that were hurt or collected.
          type: array
          items:
            $ref: '#/components/schemas/Hit'
        matches:
          description: The matches that it began with.
          type: array
          items:
            $ref: '#/components/schemas/Match'
        phase:
          description: '`after_move` or `bonus`, where it is no ordinary step. The list may grow.'
          type: string
        placed:
          description: What pieces put, and what a grant or the bonus gave. A piece takes the place of any in its slot.
          type: array
          items:
            $ref: '#/components/schemas/Spawn'
        points:
          type: integer
          format: int64
          minimum: 0
        revealed:
          description: The buried pieces whose place is no longer a secret.
          type: array
          items:
            $ref: '#/components/schemas/Piece'
        spawns:
          description: What came in.
          type: array
          items:
            $ref: '#/components/schemas/Spawn'
        walks:
          description: The pieces that stepped. Apply them one by one.
          type: array
          items:
            $ref: '#/components/schemas/Walk'
      required:
      - matches
      - cleared
      - falls
      - spawns
      - points
      - board
    SwapRequest:
      type: object
      properties:
        expected_turn:
          description: The game's `turn`. It makes a retry safe, and is required unless the server has no keys and is on loopback.
          type: integer
          format: int32
          minimum: 0
        from:
          $ref: '#/components/schemas/Position'
        to:
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
    Table:
      description: What a spawner draws from.
      type: object
      properties:
        name:
          type: string
        entries:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
          maxItems: 32
      required:
      - entries
      - name
    TapHint:
      description: A power-up that can be tapped.
      type: object
      properties:
        at:
          $ref: '#/components/schemas/Position'
      required:
      - at
    TapRequest:
      type: object
      properties:
        at:
          $ref: '#/components/schemas/Position'
        expected_turn:
          description: The game's `turn`. It makes a retry safe, and is required unless the server has no keys and is on loopback.
          type: integer
          format: int32
          minimum: 0
      required:
      - at
    Token:
      type: object
      properties:
        token:
          description: Opaque. It is good for this one game.
          type: string
      required:
      - token
    TokenRequest:
      type: object
      properties:
        watch:
          description: Asks for a token that only reads, for a spectator.
          type: boolean
    Trouble:
      description: Where a level goes wrong.
      type: object
      properties:
        aids:
          description: A continue, and each booster of the level's rules.
          type: array
          items:
            $ref: '#/components/schemas/Aid'
        cells:
          description: Each but the holes, in reading order.
          type: array
          items:
            $ref: '#/components/schemas/CellTrouble'
        near_misses:
          description: Empty unless the level has goals and a `move_limit`, as is `aids`.
          type: array
          items:
            $ref: '#/components/schemas/NearMiss'
      required:
      - cells
      - near_misses
      - aids
    Tuned:
      description: What gives the win rate that was asked for, or comes nearest.
      type: object
      properties:
        asked:
          description: The rate that was asked for.
          type: number
          format: double
        move_limit:
          description: Absent for a level that has only a `time_limit`, and no goals.
          type: integer
          format: int32
          minimum: 0
        out_of_reach:
          description: Why no limit comes within 3.5 points of `asked`, if none does.
          type: string
        stars:
          description: As many as the level had, or three. Nearly every win earns the first, and evenly fewer earn each next one.
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
        win_rate:
          description: What they give. In a level with no goals, a win is a first star.
          type: number
          format: double
      required:
      - asked
      - stars
      - win_rate
    Turn:
      description: Everything that happened in one turn, and the game after it.
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
        move:
          $ref: '#/components/schemas/Move'
        points:
          description: The sum of the steps' points.
          type: integer
          format: int64
          minimum: 0
        shuffle:
          description: Where that shuffle put each tile. Lift every `from`, then put down every `to`.
          type: array
          items:
            $ref: '#/components/schemas/Shuffled'
        shuffled:
          description: Whether the board was shuffled after the last step.
          type: boolean
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
      required:
      - move
      - steps
      - points
      - shuffled
      - game
    TurnPage:
      type: object
      properties:
        ended:
          description: Only `true`, once the game has ended and no more turns follow.
          type: boolean
        first_board:
          description: The board as it was dealt, if `after` is 0.
          $ref: '#/components/schemas/Board'
        has_more:
          type: boolean
        turns:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
      required:
      - turns
      - has_more
    Variation:
      description: A new, tuned level.
      type: object
      properties:
        level:
          description: It has its `move_limit`, `stars` and `meta.win_rate`.
          $ref: '#/components/schemas/Level'
        skill_gap:
          description: The planner's win rate, less that of random play.
          type: number
          format: double
        win_rate:
          description: As it was measured.
          type: number
          format: double
      required:
      - level
      - win_rate
      - skill_gap
    Variations:
      description: New levels with the pieces, goals and size of one.
      type: object
      properties:
        levels:
          description: Fewer than `count`, if no more passed every check or the budget ran out.
          type: array
          items:
            $ref: '#/components/schemas/Variation'
        over_budget:
          description: Whether the budget of work ran out.
          type: boolean
      required:
      - levels
      - over_budget
    VariationsRequest:
      description: A level, and how many more like it to make.
      type: object
      properties:
        bot:
          description: 'Whose win rate it is: `random`, `greedy` or `planner`. With neither this nor `skill`, it is `greedy`.'
          type: string
        count:
          description: 4 unless it is given.
          type: integer
          format: int32
          maximum: 12
          minimum: 1
        level:
          description: It must have goals.
          $ref: '#/components/schemas/Level'
        max_moves:
          description: The most. By default 5 over the level's, or else 30.
          type: integer
          format: int32
          maximum: 300
          minimum: 1
        min_moves:
          description: The least `move_limit`. By default 5 under the level's, or else 20.
          type: integer
          format: int32
          maximum: 300
          minimum: 1
        seconds_per_move:
          description: For a level with a `time_limit`. It is 2 unless it is given.
          type: number
          format: double
          maximum: 86400
          minimum: 0.001
        seed:
          description: The same seed gives the same levels, so send another for more. It is `0` unless it is given.
          type: string
          maxLength: 128
        skill:
          description: 'In place of `bot`: 0 is `random`, 0.5 is `greedy` and 1 is `planner`.'
          type: number
          format: double
          maximum: 1
          minimum: 0
        win_rate:
          description: Above 0 and below 1. By default the level's `meta.win_rate`, or else 0.6.
          type: number
          format: double
          maximum: 1
          minimum: 0
      required:
      - level
    Verdict:
      description: |-
        What a replay found, and the game after its last good move.
        An `unverifiable` verdict has only `result`, `id` and `divergence`.
      type: object
      properties:
        board:
          $ref: '#/components/schemas/Board'
        boosters_used:
          $ref: '#/components/schemas/Boosters'
        commitment:
          description: Compare it with that of the game that you issued.
          type: string
        deal:
          description: The record's, if it had one. Compare it with that of the game that you issued, since it chooses the first board.
          type: string
        digest:
          type: string
        divergence:
          $ref: '#/components/schemas/Divergence'
        first_board:
          description: 'With `?steps=true`: the board as dealt.'
          $ref: '#/components/schemas/Board'
        granted:
          $ref: '#/components/schemas/Granted'
        id:
          description: The record's, if it had one.
          type: string
        level_hash:
          description: Compare it with that of the level that you issued.
          type: string
        result:
          description: '`valid`, `invalid` or `unverifiable`. The list may grow.'
          type: string
        rules:
          type: integer
          format: int32
          minimum: 0
        score:
          type: integer
          format: int64
          minimum: 0
        screen:
          description: With `?screen=true`, for a valid record.
          $ref: '#/components/schemas/Screen'
        stars:
          type: integer
          format: int32
          minimum: 0
        status:
          description: As in a game.
          type: string
        turn:
          type: integer
          format: int32
          minimum: 0
        turns:
          description: 'With `?steps=true`: each good move.'
          type: array
          items:
            $ref: '#/components/schemas/ReplayedTurn'
      required:
      - result
    Verdicts:
      type: object
      properties:
        verdicts:
          type: array
          items:
            $ref: '#/components/schemas/Verdict'
      required:
      - verdicts
    VersionStats:
      description: |-
        The games of one version. A `void` game counts nowhere. Scores, stars and goals are of all but those that are
        `playing` or `unplayed`.
      type: object
      properties:
        finished:
          type: integer
          format: int64
        goals_missed:
          description: How many games missed each goal, in the level's order.
          type: array
          items:
            type: integer
            format: int64
        level_hash:
          type: string
        lost:
          type: integer
          format: int64
        moves_left:
          description: At a win.
          type: array
          items:
            $ref: '#/components/schemas/Bucket'
        out_of_moves:
          type: integer
          format: int64
        played:
          description: The games with a swap, tap or boost, ended or not.
          type: integer
          format: int64
        playing:
          type: integer
          format: int64
        pushed_at:
          type: string
          format: date-time
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Bucket'
        stars:
          description: How many games earned 0, 1, 2… stars.
          type: array
          items:
            type: integer
            format: int64
        started:
          description: 'The games created: the sum of the five statuses and `unplayed`.'
          type: integer
          format: int64
        unplayed:
          description: Ended with no swap, tap or boost.
          type: integer
          format: int64
        win_rate:
          description: '`won` / `played`, once a game has been played on a level with goals.'
          type: number
          format: double
        won:
          type: integer
          format: int64
        won_unaided:
          description: Won with no grant and no booster.
          type: integer
          format: int64
      required:
      - level_hash
      - pushed_at
      - started
      - playing
      - out_of_moves
      - won
      - won_unaided
      - lost
      - finished
      - unplayed
      - played
      - moves_left
      - scores
      - stars
      - goals_missed
    Walk:
      description: A piece that steps. The things on the two cells change places.
      type: object
      properties:
        from:
          description: Where the piece was.
          $ref: '#/components/schemas/Position'
        piece:
          description: Its name.
          type: string
        to:
          description: Where it is.
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
      - piece
  securitySchemes:
    bearer:
      description: An API key, an audit key, a designer's key, or the token of a game or a pass. A server with no keys needs none.
      type: http
      scheme: bearer
