// What the top of match3.h promises: null pointers, handles of the wrong kind, limits and lifetimes.

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "match3.h"

#define TEXT(literal) literal, sizeof literal - 1
#define SWAP TEXT("{\"from\": {\"row\": 1, \"col\": 2}, \"to\": {\"row\": 1, \"col\": 3}}")

static void refused(Match3Handle *result, const char *code, const char *field) {
    assert(result && match3_error_code(result));
    assert(strcmp(match3_error_code(result), code) == 0);
    assert(strcmp(match3_error_field(result), field) == 0);
    assert(strstr(match3_error_detail(result), field));
    assert(strstr(match3_text(result), code));
    match3_free(result);
}

static Match3Handle *accepted(Match3Handle *result) {
    assert(result && !match3_error_code(result) && !match3_error_detail(result) && !match3_error_field(result));
    return result;
}

static void is_no_level(Match3Handle *handle, const char *code, const char *field) {
    refused(match3_level_to_json(handle), code, field);
    refused(match3_level_hash(handle), code, field);
    refused(match3_game_new(handle, TEXT("seed")), code, field);
    refused(match3_snapshot_from_json(handle, TEXT("{}")), code, field);
}

static void is_no_game(Match3Handle *handle, const char *code, const char *field) {
    refused(match3_game_play(handle, SWAP), code, field);
    refused(match3_game_finish(handle), code, field);
    refused(match3_game_to_json(handle), code, field);
    refused(match3_game_record(handle), code, field);
    refused(match3_game_batch(handle, 0), code, field);
}

static void is_no_position(Match3Handle *handle, const char *code, const char *field) {
    refused(match3_level_of(handle), code, field);
    refused(match3_hints(handle), code, field);
    refused(match3_scene(handle), code, field);
    refused(match3_preview(handle, SWAP), code, field);
}

static void is_no_input(Match3Handle *level, Match3Handle *game, const char *start, size_t length, const char *code) {
    refused(match3_level_from_json(start, length), code, "json");
    refused(match3_game_new(level, start, length), code, "seed");
    refused(match3_game_from_record(start, length), code, "record");
    refused(match3_game_play(game, start, length), code, "move");
    refused(match3_snapshot_from_json(level, start, length), code, "game");
    refused(match3_preview(game, start, length), code, "move");
    refused(match3_timeline(start, length), code, "request");
    refused(match3_offline_game(start, length, NULL, 0), code, "request");
    refused(match3_saga(start, length, NULL, 0), code, "request");
    if (start) refused(match3_saga(TEXT("{}"), start, length), code, "save");
    refused(match3_verify(start, length), code, "record");
}

int main(void) {
    const char *invalid = "invalid_request";
    Match3Handle *level = accepted(match3_level_from_json(TEXT("{\"shape\": [\"BYB.\", \"RRGR\"]}")));
    Match3Handle *game = accepted(match3_game_new(level, TEXT("seed")));
    Match3Handle *text = accepted(match3_game_to_json(game));
    Match3Handle *snapshot = accepted(match3_snapshot_from_json(level, match3_text(text), match3_text_length(text)));

    Match3Handle *kinds[] = {NULL, level, game, text, snapshot};
    for (size_t at = 0; at < sizeof kinds / sizeof *kinds; at++) {
        Match3Handle *handle = kinds[at];
        if (handle != level) is_no_level(handle, invalid, "level");
        if (handle != game) is_no_game(handle, invalid, "game");
        if (handle != game && handle != snapshot) is_no_position(handle, invalid, "position");
        if (handle != text) assert(!match3_text(handle) && match3_text_length(handle) == 0);
    }
    assert(match3_error_code(NULL) && match3_error_detail(NULL) && !match3_error_field(NULL));
    match3_free(NULL);

    Match3Handle *error = match3_level_from_json(TEXT("{\"colors\": 99}"));
    is_no_level(error, invalid, "colors");
    is_no_game(error, invalid, "colors");
    is_no_position(error, invalid, "colors");
    match3_free(error);

    is_no_input(level, game, NULL, 0, invalid);
    is_no_input(level, game, NULL, 10, invalid);
    is_no_input(level, game, "{}", MATCH3_MAX_INPUT + 1, "too_large");
    is_no_input(level, game, "{}", SIZE_MAX, "too_large");
    refused(match3_game_new(level, TEXT("\xff")), invalid, "seed");
    refused(match3_game_batch(game, UINT32_MAX), invalid, "expected_turn");
    refused(match3_level_from_json(TEXT("{\"a\\u0000b\": 1}")), invalid, "a\xef\xbf\xbd" "b");

    // Each outlives what it was made from.
    match3_free(level);
    Match3Handle *turn = accepted(match3_game_play(game, SWAP));
    match3_free(game);
    Match3Handle *preview = accepted(match3_preview(snapshot, SWAP));
    match3_free(snapshot);
    assert(strstr(match3_text(text), "\"turn\":0") && strstr(match3_text(turn), "\"turn\":1"));
    assert(strstr(match3_text(preview), "\"settled\":true"));
    match3_free(text);
    match3_free(turn);
    match3_free(preview);
    puts("the header's contract holds");
}
