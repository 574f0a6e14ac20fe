components:
  schemas:
    Analysis:
      properties:
        matches:
          items:
            $ref: '#/components/schemas/Match'
          type: array
        swaps:
          description: In the order of hints.
          items:
            $ref: '#/components/schemas/Hint'
          type: array
      required:
      - matches
      - swaps
      type: object
    AnalyzeRequest:
      description: A board, with or without matches standing. A game's `board` can be sent as it is.
      properties:
        allow_specials:
          description: As in a level. With `seeker`, a 2 x 2 is a match.
          items:
            type: string
          type: array
        crates:
          items:
            type: string
          type: array
        jelly:
          items:
            type: string
          type: array
        locks:
          items:
            type: string
          type: array
        specials:
          items:
            $ref: '#/components/schemas/PlacedSpecial'
          type: array
        tiles:
          description: One string a row. One string with line breaks is read too.
          items:
            type: string
          type: array
      required:
      - tiles
      type: object
    Batch:
      properties:
        records:
          description: Each is read on its own, so that one bad record spoils no other.
          items:
            $ref: '#/components/schemas/Record'
          maxItems: 1000
          type: array
      required:
      - records
      type: object
    Blast:
      description: A special, a combination or a hammer firing.
      properties:
        at:
          $ref: '#/components/schemas/Position'
        cells:
          description: The cells that it covers.
          items:
            $ref: '#/components/schemas/Position'
          type: array
        kind:
          description: A special's kind, `hammer`, or a combination such as `line_bomb`. The list may grow.
          type: string
        targets:
          description: Where a seeker flew.
          items:
            $ref: '#/components/schemas/Position'
          type: array
      required:
      - at
      - kind
      - cells
      type: object
    Board:
      description: A board. Besides `tiles`, it has the fields of the mechanics that its level uses.
      properties:
        crates:
          description: 'Rows of digits: each cell''s layers.'
          items:
            type: string
          type: array
        jelly:
          description: 'Rows of digits: each cell''s layers.'
          items:
            type: string
          type: array
        locks:
          description: 'Rows of digits: each cell''s layers.'
          items:
            type: string
          type: array
        specials:
          items:
            $ref: '#/components/schemas/PlacedSpecial'
          type: array
        tiles:
          description: 'One string a row: a colour''s letter, `.` hole, `*` rainbow, `@` drop, `=` crate.'
          items:
            type: string
          type: array
      required:
      - tiles
      type: object
    BoostRequest:
      properties:
        at:
          $ref: '#/components/schemas/Position'
          description: The cell that a hammer hits.
        booster:
          description: '`hammer` or `shuffle`.'
          type: string
        expected_turn:
          description: 'The game''s `turn`. Always send it: it is what makes a retry safe.'
          format: int32
          minimum: 0
          type: integer
      required:
      - booster
      type: object
    Boosters:
      description: A count for each booster. The list may grow.
      properties:
        hammer:
          format: int32
          minimum: 0
          type: integer
        shuffle:
          format: int32
          minimum: 0
          type: integer
      type: object
    Created:
      description: A new special, which takes the place of the tile on its cell.
      properties:
        at:
          $ref: '#/components/schemas/Position'
        kind:
          description: '`row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.'
          type: string
        tile:
          description: Its colour's letter, or `*`.
          type: string
      required:
      - at
      - kind
      - tile
      type: object
    Divergence:
      description: The first thing wrong with a record.
      properties:
        detail:
          type: string
        index:
          description: The first bad move, from 0. Left out where the fault is in the record as a whole.
          format: int32
          minimum: 0
          type: integer
        reason:
          description: |-
            An error's code, or `score_mismatch`, `digest_mismatch`, `commitment_mismatch`,
            `status_mismatch` or `duplicate_grant`. The list may grow.
          type: string
      required:
      - reason
      - detail
      type: object
    Fall:
      description: A tile moving down its column, with its special if it has one.
      properties:
        from:
          $ref: '#/components/schemas/Position'
        to:
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
      type: object
    FinishRequest:
      properties:
        expected_turn:
          description: If given, it must be the game's `turn`.
          format: int32
          minimum: 0
          type: integer
      type: object
    Game:
      description: A game, as its player may see it.
      properties:
        board:
          $ref: '#/components/schemas/Board'
        boosters:
          $ref: '#/components/schemas/Boosters'
          description: Once the level or a grant has given any.
        colors:
          format: int32
          minimum: 0
          type: integer
        cols:
          format: int32
          minimum: 0
          type: integer
        commitment:
          description: SHA-256 of the seed, in hex.
          type: string
        continues_left:
          description: How many more times it may stop at `out_of_moves`, if the level has `continues`.
          format: int32
          minimum: 0
          type: integer
        created_at:
          format: date-time
          type: string
        digest:
          description: A hash of the whole game so far, in hex.
          type: string
        end_reason:
          description: 'Only when it has ended: `goals_met`, `move_limit`, `no_moves`, `turn_limit`, `player` or `expired`. The list may grow.'
          type: string
        ended_at:
          description: Only when it has ended.
          format: date-time
          type: string
        goals:
          items:
            $ref: '#/components/schemas/GoalProgress'
          type: array
        id:
          format: uuid
          type: string
        level_hash:
          description: SHA-256 of the level's canonical form, in hex.
          type: string
        moves_left:
          description: Only with a `move_limit`.
          format: int32
          minimum: 0
          type: integer
        reference:
          description: As given at creation.
          type: string
        rows:
          format: int32
          minimum: 0
          type: integer
        rules:
          description: The version of the rules.
          format: int32
          minimum: 0
          type: integer
        score:
          format: int64
          minimum: 0
          type: integer
        seed_source:
          description: '`server` or `caller`.'
          type: string
        stars:
          description: How many are earned, if the level has any.
          format: int32
          minimum: 0
          type: integer
        status:
          description: '`playing`, `out_of_moves`, `finished`, `won` or `lost`. The list may grow.'
          type: string
        token:
          description: Only in the answer to a create, on a server with keys. Hand it to the player.
          type: string
        turn:
          description: How many turns have been played. Send it as the next move's `expected_turn`.
          format: int32
          minimum: 0
          type: integer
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
      type: object
    GamePage:
      properties:
        games:
          items:
            $ref: '#/components/schemas/Game'
          type: array
        has_more:
          type: boolean
        next_cursor:
          type: string
      required:
      - games
      - next_cursor
      - has_more
      type: object
    Goal:
      description: Something that a level asks for.
      properties:
        color:
          description: 'For `color`: the colour''s letter.'
          type: string
        count:
          description: 'For `score` and `color`: how many points or tiles.'
          format: int64
          minimum: 1
          type: integer
        kind:
          description: '`score`, `color`, `jelly`, `crates` or `drops`. The list may grow.'
          type: string
      required:
      - kind
      type: object
    GoalProgress:
      description: A goal, and how far it is from being met.
      properties:
        color:
          description: 'For `color`: the colour''s letter.'
          type: string
        count:
          description: 'For `score` and `color`: how many points or tiles.'
          format: int64
          minimum: 1
          type: integer
        kind:
          description: '`score`, `color`, `jelly`, `crates` or `drops`. The list may grow.'
          type: string
        remaining:
          description: Points, tiles or cells. 0 means that it is met.
          format: int64
          minimum: 0
          type: integer
      required:
      - kind
      - remaining
      type: object
    GrantRequest:
      properties:
        boosters:
          $ref: '#/components/schemas/Boosters'
          description: Up to 1,000 of each.
        grant_id:
          description: Your own name for it, such as an order's id.
          maxLength: 128
          minLength: 1
          type: string
        moves:
          format: int32
          maximum: 1000
          minimum: 0
          type: integer
      required:
      - grant_id
      type: object
    Granted:
      description: The sum of a record's grants. Compare it with what was paid for.
      properties:
        boosters:
          $ref: '#/components/schemas/Boosters'
        moves:
          format: int32
          minimum: 0
          type: integer
      required:
      - moves
      - boosters
      type: object
    Health:
      properties:
        status:
          description: '`ok`.'
          type: string
      required:
      - status
      type: object
    Hint:
      description: A legal swap.
      properties:
        from:
          $ref: '#/components/schemas/Position'
        to:
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
      type: object
    Hints:
      properties:
        swaps:
          items:
            $ref: '#/components/schemas/Hint'
          type: array
      required:
      - swaps
      type: object
    Hit:
      description: A layer lost.
      properties:
        at:
          $ref: '#/components/schemas/Position'
        kind:
          description: '`jelly`, `lock` or `crate`. The list may grow.'
          type: string
        layers_left:
          format: int32
          minimum: 0
          type: integer
      required:
      - at
      - kind
      - layers_left
      type: object
    Level:
      description: A level. In a record it is in canonical form.
      properties:
        allow_specials:
          description: 'Which specials a match can make: any of `line`, `bomb`, `rainbow`, `seeker`.'
          items:
            type: string
          maxItems: 16
          type: array
        boosters:
          $ref: '#/components/schemas/Boosters'
          description: The boosters that a game starts with.
        colors:
          description: How many colours are dealt. The default is 5.
          format: int32
          maximum: 8
          minimum: 3
          type: integer
        cols:
          description: The width of a full rectangle, in place of `shape`. The default is 8.
          format: int32
          maximum: 32
          minimum: 1
          type: integer
        continues:
          description: How many times a game may stop at `out_of_moves` and wait for a grant.
          format: int32
          maximum: 100
          minimum: 0
          type: integer
        crates:
          description: 'Rows of digits: the layers of crate on each cell, with `0` or `.` for none.'
          items:
            type: string
          type: array
        drops:
          description: Where drops start.
          items:
            $ref: '#/components/schemas/PlacedDrop'
          maxItems: 1024
          type: array
        goals:
          description: What it takes to win. With none, the game ends as `finished`.
          items:
            $ref: '#/components/schemas/Goal'
          maxItems: 12
          type: array
        jelly:
          description: 'Rows of digits: the layers of jelly under each cell, with `0` or `.` for none.'
          items:
            type: string
          type: array
        locks:
          description: 'Rows of digits: the layers of lock on each tile, with `0` or `.` for none.'
          items:
            type: string
          type: array
        move_limit:
          description: How many swaps a game has. By default there is no limit.
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
        play_to_limit:
          description: Play on after the goals are met, and judge the game at its end.
          type: boolean
        refills:
          description: Up to 10,000 colour letters, used for refills before the random stream. Not a secret.
          type: string
        rows:
          description: The height of a full rectangle, in place of `shape`. The default is 8.
          format: int32
          maximum: 32
          minimum: 1
          type: integer
        shape:
          description: |-
            One string a row, up to 32 x 32: `#` a random tile, `.` a hole, a letter of `RGBYPOWN` a fixed tile.
            Here and for every layer, one string with line breaks is read too.
          items:
            type: string
          type: array
        specials:
          description: The specials on the board at the start.
          items:
            $ref: '#/components/schemas/PlacedSpecial'
          maxItems: 1024
          type: array
        stars:
          description: Ascending scores, each of which earns a star.
          items:
            format: int64
            type: integer
          maxItems: 10
          type: array
      type: object
    Match:
      description: Tiles of one colour that clear together.
      properties:
        cells:
          items:
            $ref: '#/components/schemas/Position'
          type: array
        color:
          description: The colour's letter.
          type: string
      required:
      - color
      - cells
      type: object
    Move:
      description: What took a turn.
      properties:
        at:
          $ref: '#/components/schemas/Position'
          description: Of a boost with a hammer.
        booster:
          description: 'Of a boost: `hammer` or `shuffle`. The list may grow.'
          type: string
        boosters:
          $ref: '#/components/schemas/Boosters'
          description: Of a grant.
        from:
          $ref: '#/components/schemas/Position'
          description: Of a swap.
        grant_id:
          description: Of a grant.
          type: string
        kind:
          description: '`swap`, `boost` or `grant`. The list may grow.'
          type: string
        moves:
          description: Of a grant.
          format: int32
          type: integer
        to:
          $ref: '#/components/schemas/Position'
          description: Of a swap.
      required:
      - kind
      type: object
    MoveMeta:
      description: What cannot be verified about a move. A verifier ignores it, so it may grow.
      properties:
        played_at:
          format: date-time
          type: string
      type: object
    NewGame:
      description: A level, and how to play it. Every field is optional.
      properties:
        allow_specials:
          description: 'Which specials a match can make: any of `line`, `bomb`, `rainbow`, `seeker`.'
          items:
            type: string
          maxItems: 16
          type: array
        boosters:
          $ref: '#/components/schemas/Boosters'
          description: The boosters that a game starts with.
        colors:
          description: How many colours are dealt. The default is 5.
          format: int32
          maximum: 8
          minimum: 3
          type: integer
        cols:
          description: The width of a full rectangle, in place of `shape`. The default is 8.
          format: int32
          maximum: 32
          minimum: 1
          type: integer
        continues:
          description: How many times a game may stop at `out_of_moves` and wait for a grant.
          format: int32
          maximum: 100
          minimum: 0
          type: integer
        crates:
          description: 'Rows of digits: the layers of crate on each cell, with `0` or `.` for none.'
          items:
            type: string
          type: array
        drops:
          description: Where drops start.
          items:
            $ref: '#/components/schemas/PlacedDrop'
          maxItems: 1024
          type: array
        goals:
          description: What it takes to win. With none, the game ends as `finished`.
          items:
            $ref: '#/components/schemas/Goal'
          maxItems: 12
          type: array
        jelly:
          description: 'Rows of digits: the layers of jelly under each cell, with `0` or `.` for none.'
          items:
            type: string
          type: array
        locks:
          description: 'Rows of digits: the layers of lock on each tile, with `0` or `.` for none.'
          items:
            type: string
          type: array
        move_limit:
          description: How many swaps a game has. By default there is no limit.
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
        play_to_limit:
          description: Play on after the goals are met, and judge the game at its end.
          type: boolean
        reference:
          description: Your own label, such as a player's id. It is returned as given.
          maxLength: 128
          type: string
        refills:
          description: Up to 10,000 colour letters, used for refills before the random stream. Not a secret.
          type: string
        rows:
          description: The height of a full rectangle, in place of `shape`. The default is 8.
          format: int32
          maximum: 32
          minimum: 1
          type: integer
        rules:
          description: The version of the rules. The default is 1, for ever.
          format: int32
          type: integer
        seed:
          description: |-
            Decides the deal and every refill. By default the server picks a secret one.
            A whole number below 2^53 is read as its digits. With API keys, it needs 32 characters.
          maxLength: 128
          minLength: 1
          type: string
        shape:
          description: |-
            One string a row, up to 32 x 32: `#` a random tile, `.` a hole, a letter of `RGBYPOWN` a fixed tile.
            Here and for every layer, one string with line breaks is read too.
          items:
            type: string
          type: array
        specials:
          description: The specials on the board at the start.
          items:
            $ref: '#/components/schemas/PlacedSpecial'
          maxItems: 1024
          type: array
        stars:
          description: Ascending scores, each of which earns a star.
          items:
            format: int64
            type: integer
          maxItems: 10
          type: array
      type: object
    PlacedDrop:
      description: Where a drop starts. It is a position, with its keys in the order of the canonical form.
      properties:
        col:
          format: int32
          type: integer
        row:
          format: int32
          type: integer
      required:
      - col
      - row
      type: object
    PlacedSpecial:
      description: A special on the board.
      properties:
        col:
          format: int32
          type: integer
        kind:
          description: '`row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.'
          type: string
        row:
          format: int32
          type: integer
      required:
      - col
      - kind
      - row
      type: object
    Position:
      description: A cell, counted from 0 with row 0 on top.
      properties:
        col:
          format: int32
          type: integer
        row:
          format: int32
          type: integer
      required:
      - row
      - col
      type: object
    Problem:
      description: An error (RFC 9457). The request changed nothing, unless `code` is `outcome_unknown`.
      properties:
        code:
          description: Stable, for programs. Each operation lists its codes, and the lists may grow.
          type: string
        detail:
          description: 'For people: what to change.'
          type: string
        field:
          description: The field at fault, such as `goals[0].count`.
          type: string
        status:
          format: int32
          minimum: 0
          type: integer
        title:
          description: The name of the HTTP status.
          type: string
        turn:
          description: 'With `stale_turn`: the game''s turn.'
          format: int32
          minimum: 0
          type: integer
        type:
          description: Always `about:blank`; use `code`.
          type: string
      required:
      - type
      - title
      - status
      - code
      - detail
      type: object
    Record:
      description: |-
        A game written down. To verify one, only `level`, `seed` and the moves themselves are needed:
        every score, digest, commitment and status that is present is a claim to check.
      properties:
        commitment:
          description: SHA-256 of the seed, in hex.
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
          items:
            $ref: '#/components/schemas/RecordedMove'
          type: array
        rules:
          description: The default is 1, for ever.
          format: int32
          type: integer
        score:
          format: int64
          type: integer
        seed:
          description: Present only where the reader may see it.
          type: string
        status:
          description: As in a game.
          type: string
      required:
      - level
      type: object
    RecordMeta:
      description: What cannot be verified about a game. A verifier ignores it, so it may grow.
      properties:
        created_at:
          format: date-time
          type: string
        damaged:
          description: In the feed, true for a game whose stored moves no longer replay. Its level and moves are then empty.
          type: boolean
        end_reason:
          description: As in a game.
          type: string
        ended_at:
          format: date-time
          type: string
        reference:
          type: string
        seed_source:
          description: '`server` or `caller`.'
          type: string
      type: object
    RecordPage:
      properties:
        has_more:
          type: boolean
        next_cursor:
          description: Always present. Keep it, and ask again later for the games that end meanwhile.
          type: string
        records:
          items:
            $ref: '#/components/schemas/Record'
          type: array
      required:
      - records
      - next_cursor
      - has_more
      type: object
    RecordedMove:
      description: A move in a record, with what the record claims of it.
      properties:
        at:
          $ref: '#/components/schemas/Position'
          description: Of a boost with a hammer.
        booster:
          description: 'Of a boost: `hammer` or `shuffle`. The list may grow.'
          type: string
        boosters:
          $ref: '#/components/schemas/Boosters'
          description: Of a grant.
        digest:
          description: The game's digest after this move.
          type: string
        from:
          $ref: '#/components/schemas/Position'
          description: Of a swap.
        grant_id:
          description: Of a grant.
          type: string
        kind:
          description: '`swap` (the default), `boost` or `grant`. The list may grow.'
          type: string
        meta:
          $ref: '#/components/schemas/MoveMeta'
        moves:
          description: Of a grant.
          format: int32
          type: integer
        score:
          description: The game's score after this move.
          format: int64
          type: integer
        to:
          $ref: '#/components/schemas/Position'
          description: Of a swap.
      type: object
    ReplayedTurn:
      description: A move of a record, played again.
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: After this move, and any shuffle.
        move:
          $ref: '#/components/schemas/Move'
        points:
          description: The sum of the steps' points.
          format: int64
          minimum: 0
          type: integer
        score:
          description: The total after this move.
          format: int64
          minimum: 0
          type: integer
        shuffled:
          description: Whether the board was shuffled after the last step. If so, redraw it.
          type: boolean
        steps:
          items:
            $ref: '#/components/schemas/Step'
          type: array
      required:
      - move
      - steps
      - points
      - shuffled
      - score
      - board
      type: object
    Spawn:
      description: A new plain tile.
      properties:
        at:
          $ref: '#/components/schemas/Position'
        tile:
          description: Its colour's letter.
          type: string
      required:
      - at
      - tile
      type: object
    Step:
      description: |-
        One round of a cascade. Apply `hits`, `cleared`, `created`, `falls` and `spawns`, in that order,
        and you have `board`.
      properties:
        blasts:
          description: In firing order.
          items:
            $ref: '#/components/schemas/Blast'
          type: array
        board:
          $ref: '#/components/schemas/Board'
        cleared:
          description: Exactly the cells that become empty.
          items:
            $ref: '#/components/schemas/Position'
          type: array
        collected:
          description: The drops among `cleared`.
          items:
            $ref: '#/components/schemas/Position'
          type: array
        created:
          items:
            $ref: '#/components/schemas/Created'
          type: array
        falls:
          description: In an order in which each tile lands on an empty cell.
          items:
            $ref: '#/components/schemas/Fall'
          type: array
        hits:
          items:
            $ref: '#/components/schemas/Hit'
          type: array
        matches:
          items:
            $ref: '#/components/schemas/Match'
          type: array
        points:
          format: int64
          minimum: 0
          type: integer
        spawns:
          items:
            $ref: '#/components/schemas/Spawn'
          type: array
      required:
      - matches
      - cleared
      - falls
      - spawns
      - points
      - board
      type: object
    SwapRequest:
      properties:
        expected_turn:
          description: 'The game''s `turn`. Always send it: it is what makes a retry safe.'
          format: int32
          minimum: 0
          type: integer
        from:
          $ref: '#/components/schemas/Position'
        to:
          $ref: '#/components/schemas/Position'
      required:
      - from
      - to
      type: object
    Token:
      properties:
        token:
          description: Opaque. It lets its holder read and play this one game.
          type: string
      required:
      - token
      type: object
    Turn:
      description: Everything that happened in one turn, and the game after it.
      properties:
        game:
          $ref: '#/components/schemas/Game'
        move:
          $ref: '#/components/schemas/Move'
        points:
          description: The sum of the steps' points.
          format: int64
          minimum: 0
          type: integer
        shuffled:
          description: Whether the board was shuffled after the last step. If so, redraw it.
          type: boolean
        steps:
          items:
            $ref: '#/components/schemas/Step'
          type: array
      required:
      - move
      - steps
      - points
      - shuffled
      - game
      type: object
    TurnPage:
      properties:
        has_more:
          type: boolean
        turns:
          items:
            $ref: '#/components/schemas/Turn'
          type: array
      required:
      - turns
      - has_more
      type: object
    Verdict:
      description: |-
        What a replay found, and the game after its last good move.
        An `unverifiable` verdict has only `result`, `id` and `divergence`.
      properties:
        board:
          $ref: '#/components/schemas/Board'
        boosters_used:
          $ref: '#/components/schemas/Boosters'
        commitment:
          description: Compare it with that of the game that you issued.
          type: string
        digest:
          type: string
        divergence:
          $ref: '#/components/schemas/Divergence'
        first_board:
          $ref: '#/components/schemas/Board'
          description: 'With `?steps=true`: the board as dealt.'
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
          format: int32
          minimum: 0
          type: integer
        score:
          format: int64
          minimum: 0
          type: integer
        stars:
          format: int32
          minimum: 0
          type: integer
        status:
          description: As in a game.
          type: string
        turn:
          format: int32
          minimum: 0
          type: integer
        turns:
          description: 'With `?steps=true`: each good move.'
          items:
            $ref: '#/components/schemas/ReplayedTurn'
          type: array
      required:
      - result
      type: object
    Verdicts:
      properties:
        verdicts:
          items:
            $ref: '#/components/schemas/Verdict'
          type: array
      required:
      - verdicts
      type: object
  securitySchemes:
    bearer:
      description: An API key, an audit key or a game's token. A server with no keys needs none.
      scheme: bearer
      type: http
info:
  description: |-
    An authoritative match-3 game server.

    A body is read as JSON whatever its `Content-Type`, and an unknown field in it is refused. Answers never hold `null`, and later releases may add fields, kinds, codes and statuses. A 2xx answer to a change means that it is on disk.
  license:
    name: MIT OR Apache-2.0
  title: match3
  version: '1'
openapi: 3.1.0
paths:
  /analyze:
    post:
      description: |-
        Nothing is stored.

        On a server with keys, this needs an audit key or an API key.
      operationId: analyze
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalyzeRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
          description: The matches and the swaps.
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`, `invalid_board`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Find a board's matches and legal swaps
      tags:
      - games
  /games:
    get:
      description: This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      operationId: list_games
      parameters:
      - description: Only the games that were created with this `reference`.
        in: query
        name: reference
        required: false
        schema:
          maxLength: 128
          type: string
      - description: The `next_cursor` of the page before. Leave it out to start at the newest game.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      - description: The default is 100. A page of very long games has fewer.
        in: query
        name: limit
        required: false
        schema:
          format: int32
          maximum: 1000
          minimum: 1
          type: integer
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
          description: A page of games.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      summary: List games, newest first
      tags:
      - verify
    post:
      description: |-
        Deals a board with no match and at least one legal swap.

        On a server with keys, this needs an API key.
      operationId: create_game
      parameters:
      - description: Random text. With the same key and body, a retry gets the first answer and creates nothing.
        in: header
        name: Idempotency-Key
        required: false
        schema:
          maxLength: 255
          minLength: 16
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: The game, at turn 0.
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
            Location:
              description: The game's path.
              schema:
                type: string
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
          content:
            application/problem+json:
              examples:
                board_has_matches:
                  $ref: '#/components/examples/board_has_matches'
                idempotency_mismatch:
                  $ref: '#/components/examples/idempotency_mismatch'
                invalid_board:
                  $ref: '#/components/examples/invalid_board'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_legal_swap:
                  $ref: '#/components/examples/no_legal_swap'
                unknown_rules:
                  $ref: '#/components/examples/unknown_rules'
                weak_seed:
                  $ref: '#/components/examples/weak_seed'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`, `invalid_board`, `weak_seed`, `board_has_matches`, `no_legal_swap`, `unknown_rules`, `idempotency_mismatch`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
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
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Create a game
      tags:
      - games
  /games/{id}:
    delete:
      description: |-
        Erases the game and its moves from memory and storage.

        On a server with keys, this needs an API key.
      operationId: delete_game
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '204':
          description: The game is gone.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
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
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Delete a game
      tags:
      - games
    get:
      description: On a server with keys, this needs the game's own token, an audit key or an API key.
      operationId: get_game
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: The game.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Read a game
      tags:
      - games
  /games/{id}/boost:
    post:
      description: |-
        It comes from the game's own stock, and takes a turn but costs no move.

        On a server with keys, this needs the game's own token or an API key.
      operationId: boost
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BoostRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: The turn.
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '409':
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                out_of_moves:
                  $ref: '#/components/examples/out_of_moves'
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`stale_turn`, `game_over`, `out_of_moves`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
          content:
            application/problem+json:
              examples:
                hole:
                  $ref: '#/components/examples/hole'
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
                no_booster:
                  $ref: '#/components/examples/no_booster'
                off_board:
                  $ref: '#/components/examples/off_board'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`, `off_board`, `hole`, `no_booster`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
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
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Use a booster
      tags:
      - games
  /games/{id}/finish:
    post:
      description: |-
        This is not a turn, and is harmless to repeat. The game's record then shows its seed.

        On a server with keys, this needs the game's own token or an API key.
      operationId: finish_game
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FinishRequest'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
          description: The game, ended.
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '409':
          content:
            application/problem+json:
              examples:
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`stale_turn`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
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
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: End a game
      tags:
      - games
  /games/{id}/grants:
    post:
      description: |-
        A `grant_id` pays once in a game: a repeat gets the first answer, whatever its amounts.

        On a server with keys, this needs an API key.
      operationId: grant
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GrantRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: The turn.
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '409':
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_over`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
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
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Grant moves or boosters
      tags:
      - games
  /games/{id}/hints:
    get:
      description: |-
        Each comes once, and those that clear most at once come first. The order never looks at refills.
        The list is empty unless the game is `playing`.

        On a server with keys, this needs the game's own token, an audit key or an API key.
      operationId: get_hints
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hints'
          description: The swaps.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: List the legal swaps
      tags:
      - games
  /games/{id}/record:
    get:
      description: |-
        It has `seed` once the game has ended. A token never sees a seed that the caller chose.

        On a server with keys, this needs the game's own token, an audit key or an API key.
      operationId: get_record
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      - description: Shows the seed of a game that has not ended. It is logged, and ignored without an API key.
        in: query
        name: reveal_seed
        required: false
        schema:
          type: boolean
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
          description: The record.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Read a game's record
      tags:
      - verify
  /games/{id}/swap:
    post:
      description: |-
        Answers with every step of the cascade. If turn `expected_turn` was already played with this same
        move, the first answer comes again and nothing is played.

        On a server with keys, this needs the game's own token or an API key.
      operationId: swap
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SwapRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: The turn.
          headers:
            Idempotent-Replayed:
              description: '`true` if this is the answer to an earlier request.'
              schema:
                type: string
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '409':
          content:
            application/problem+json:
              examples:
                game_over:
                  $ref: '#/components/examples/game_over'
                out_of_moves:
                  $ref: '#/components/examples/out_of_moves'
                stale_turn:
                  $ref: '#/components/examples/stale_turn'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`stale_turn`, `game_over`, `out_of_moves`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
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
          description: '`invalid_request`, `off_board`, `not_adjacent`, `hole`, `immovable`, `no_match`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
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
          description: '`overloaded`, `storage_unavailable`, `outcome_unknown`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Swap two tiles
      tags:
      - games
  /games/{id}/token:
    post:
      description: This needs an API key, and so a server with MATCH3_API_KEYS set.
      operationId: issue_token
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Token'
          description: The token.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      summary: Get a game's token again
      tags:
      - games
  /games/{id}/turns:
    get:
      description: |-
        Each is as it was first answered.

        On a server with keys, this needs the game's own token, an audit key or an API key.
      operationId: list_turns
      parameters:
      - description: The game's id.
        in: path
        name: id
        required: true
        schema:
          format: uuid
          type: string
      - description: The last `turn` that you have seen. The default is 0.
        in: query
        name: after
        required: false
        schema:
          format: int32
          minimum: 0
          type: integer
      - description: The default is 100. A page of very long turns has fewer.
        in: query
        name: limit
        required: false
        schema:
          format: int32
          maximum: 1000
          minimum: 1
          type: integer
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TurnPage'
          description: The turns, in order.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '404':
          content:
            application/problem+json:
              examples:
                game_not_found:
                  $ref: '#/components/examples/game_not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_not_found`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '500':
          content:
            application/problem+json:
              examples:
                game_damaged:
                  $ref: '#/components/examples/game_damaged'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`game_damaged`'
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: List the turns that a client missed
      tags:
      - games
  /healthz:
    get:
      description: |-
        For a liveness probe. It does not touch the database.

        This needs no credential.
      operationId: health
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: It does.
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
      summary: Check that the process answers
      tags:
      - service
  /metrics:
    get:
      description: |-
        With `MATCH3_METRICS_LISTEN` set, they are served there and not here.

        This needs no credential.
      operationId: metrics
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
          description: The metrics, for Prometheus.
        '404':
          content:
            application/problem+json:
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`not_found`'
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
      summary: Read the metrics
      tags:
      - service
  /openapi.yaml:
    get:
      description: This needs no credential.
      operationId: openapi
      responses:
        '200':
          content:
            application/yaml:
              schema:
                type: string
          description: The OpenAPI document.
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
      summary: Read this document
      tags:
      - service
  /readyz:
    get:
      description: |-
        For a readiness probe. It fails while the database does not answer, and during shutdown.

        This needs no credential.
      operationId: readiness
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: It can.
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security: []
      summary: Check that this node can serve games
      tags:
      - service
  /records:
    get:
      description: |-
        Records come in the order in which their games ended. Following the cursor misses none.

        This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set.
      operationId: list_records
      parameters:
      - description: The `next_cursor` of the page before. Leave it out to start at the first game.
        in: query
        name: cursor
        required: false
        schema:
          type: string
      - description: The default is 100. A page of very long games has fewer.
        in: query
        name: limit
        required: false
        schema:
          format: int32
          maximum: 1000
          minimum: 1
          type: integer
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecordPage'
          description: A page of records.
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
                storage_unavailable:
                  $ref: '#/components/examples/storage_unavailable'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`, `storage_unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      summary: Follow the feed of ended games
      tags:
      - verify
  /replays:
    post:
      description: |-
        A record that can be read gets a verdict, honest or not. `valid` means that it agrees with itself:
        still compare `level_hash`, `commitment` and `granted` with what you issued.

        On a server with keys, this needs an audit key or an API key.
      operationId: replay
      parameters:
      - description: Adds `first_board` and `turns` to each verdict, up to about 32 MiB in all.
        in: query
        name: steps
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Record'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
          description: The verdict.
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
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
          description: '`invalid_request`, `invalid_board`, `board_has_matches`, `no_legal_swap`, `unknown_rules`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Verify a record
      tags:
      - verify
  /replays/batch:
    post:
      description: |-
        The `records` of any page of the feed fit in one batch.

        On a server with keys, this needs an audit key or an API key.
      operationId: replay_batch
      parameters:
      - description: Adds `first_board` and `turns` to each verdict, up to about 32 MiB in all.
        in: query
        name: steps
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdicts'
          description: A verdict for each record, in order.
        '400':
          content:
            application/problem+json:
              examples:
                malformed_json:
                  $ref: '#/components/examples/malformed_json'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`malformed_json`'
        '401':
          content:
            application/problem+json:
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`unauthorized`'
        '403':
          content:
            application/problem+json:
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`forbidden`'
        '408':
          content:
            application/problem+json:
              examples:
                request_timeout:
                  $ref: '#/components/examples/request_timeout'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`request_timeout`'
        '413':
          content:
            application/problem+json:
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`too_large`'
        '422':
          content:
            application/problem+json:
              examples:
                invalid_request:
                  $ref: '#/components/examples/invalid_request'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`invalid_request`'
        '429':
          content:
            application/problem+json:
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
        '503':
          content:
            application/problem+json:
              examples:
                overloaded:
                  $ref: '#/components/examples/overloaded'
              schema:
                $ref: '#/components/schemas/Problem'
          description: '`overloaded`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
      security:
      - bearer: []
      - {}
      summary: Verify up to 1,000 records
      tags:
      - verify
servers:
- description: The server that this document came from
  url: .
tags:
- description: Create and play.
  name: games
- description: Prove what happened in a game.
  name: verify
- description: Probes, metrics and this document.
  name: service
