// Plays the games on standard input through the C library, and prints a turn's nanoseconds and all turns' bytes.
// The first line is a level. A line that begins with "{" is a move, and any other is the seed of a new game.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "match3.h"

enum { MAX_LINE = 16384 };

static Match3Handle *checked(Match3Handle *handle) {
    if (match3_error_code(handle)) {
        fprintf(stderr, "%s\n", match3_error_detail(handle));
        exit(1);
    }
    return handle;
}

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(void) {
    char line[MAX_LINE];
    Match3Handle *level = NULL, *game = NULL;
    double elapsed = 0;
    size_t turns = 0, bytes = 0;
    while (fgets(line, sizeof line, stdin)) {
        size_t length = strcspn(line, "\n");
        if (!level) {
            level = checked(match3_level_from_json(line, length));
        } else if (line[0] != '{') {
            match3_free(game);
            game = checked(match3_game_new(level, line, length));
        } else {
            double start = now_ns();
            Match3Handle *turn = checked(match3_game_play(game, line, length));
            bytes += match3_text_length(turn);
            match3_free(turn);
            elapsed += now_ns() - start;
            turns++;
        }
    }
    match3_free(game);
    match3_free(level);
    printf("%f %zu\n", elapsed / turns, bytes);
    return 0;
}
