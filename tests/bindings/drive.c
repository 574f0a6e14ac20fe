// Calls the C library for engines.py. Each line is a verb and its input in hex, and is answered by a line.

#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "match3.h"

static Match3Handle *level, *game, *snapshot;

// Puts a result in its place, unless it is an error, which is passed on.
static Match3Handle *keep(Match3Handle **place, Match3Handle *result) {
    if (match3_error_code(result)) return result;
    match3_free(*place);
    *place = result;
    return NULL;
}

static Match3Handle *call(const char *verb, const char *input, size_t length) {
#define ON(name, result) if (strcmp(verb, name) == 0) return result
    ON("level", keep(&level, match3_level_from_json(input, length)));
    ON("level_of", keep(&level, match3_level_of(game)));
    ON("deal", keep(&game, match3_game_new(level, input, length)));
    ON("resume", keep(&game, match3_game_from_record(input, length)));
    ON("snapshot", keep(&snapshot, match3_snapshot_from_json(level, input, length)));
    ON("level_json", match3_level_to_json(level));
    ON("level_hash", match3_level_hash(level));
    ON("play", match3_game_play(game, input, length));
    ON("finish", match3_game_finish(game));
    ON("game", match3_game_to_json(game));
    ON("record", match3_game_record(game));
    ON("hints", match3_hints(game));
    ON("preview", match3_preview(game, input, length));
    ON("snapshot_hints", match3_hints(snapshot));
    ON("snapshot_preview", match3_preview(snapshot, input, length));
    ON("verify", match3_verify(input, length));
    if (strcmp(verb, "with_deal") == 0) {
        size_t seed = (size_t)((const char *)memchr(input, '\n', length) - input);
        return keep(&game, match3_game_with_deal(level, input, seed, input + seed + 1, length - seed - 1));
    }
    assert(strcmp(verb, "batch") == 0);
    uint32_t turn = 0;
    for (size_t at = 0; at < length; at++) turn = turn * 10 + (uint32_t)(input[at] - '0');
    return match3_game_batch(game, turn);
}

static int digit(char hex) { return hex <= '9' ? hex - '0' : hex - 'a' + 10; }

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        char *hex = strchr(line, ' ');
        *hex++ = '\0';
        // No zero byte and no room to spare, so that valgrind sees any read past the end.
        size_t length = strlen(hex) / 2;
        char *input = malloc(length ? length : 1);
        for (size_t at = 0; at < length; at++) input[at] = (char)(digit(hex[2 * at]) * 16 + digit(hex[2 * at + 1]));

        Match3Handle *result = call(line, input, length);
        free(input);
        const char *code = result ? match3_error_code(result) : NULL;
        if (code) {
            const char *field = match3_error_field(result);
            assert(*match3_error_detail(result));
            printf("error %s %.*s\n", code, field ? (int)strcspn(field, "\r\n") : 0, field ? field : "");
        } else {
            const char *text = result ? match3_text(result) : "";
            assert(strlen(text) == match3_text_length(result));
            printf("ok %s\n", text);
        }
        fflush(stdout);
        match3_free(result);
    }
    free(line);
    match3_free(level);
    match3_free(game);
    match3_free(snapshot);
}
