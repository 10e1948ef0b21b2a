/* Calls every function through the header. Its argument is a folder that has std_3_3_0_0.sec2,
 * std.secval and no other sector. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "malom_capi.h"

#define CHECK(condition) check((condition), #condition, __LINE__)
#define REFUSED(call, status, words) \
    CHECK((call) == 0 && pd_last_status() == (status) && strstr(pd_last_error(), (words)) != NULL)

enum { A4 = 1 << 0, A7 = 1 << 1, D7 = 1 << 2, G7 = 1 << 3, G4 = 1 << 4, A1 = 1 << 7 };
enum { B4 = 1 << 8, D6 = 1 << 10, F6 = 1 << 11, F2 = 1 << 13, D2 = 1 << 14, B2 = 1 << 15 };
enum { WINNER = F6 | G7 | B2, LOSER = B4 | F2 | D2, UNTOUCHED = 99 };

static void check(int holds, const char* condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, condition, pd_last_error());
        _Exit(EXIT_FAILURE);
    }
}

static void values(void) {
    int wdl = UNTOUCHED, steps = UNTOUCHED;
    REFUSED(pd_evaluate(WINNER | A1, LOSER, 0, 0, 0, 0, &wdl, &steps), PD_NOT_COVERED, "std_4_3");
    REFUSED(pd_evaluate(WINNER, WINNER, 0, 0, 0, 0, &wdl, &steps), PD_BAD_ARGUMENT, "overlap");
    REFUSED(pd_evaluate(WINNER, LOSER, 0, 0, 0, 0, NULL, &steps), PD_BAD_ARGUMENT, "wdl");
    REFUSED(pd_evaluate(WINNER, LOSER, 0, 0, 0, 0, &wdl, NULL), PD_BAD_ARGUMENT, "steps");
    CHECK(wdl == UNTOUCHED && steps == UNTOUCHED);

    CHECK(pd_evaluate(WINNER, LOSER, 0, 0, 0, 0, &wdl, &steps) == 1 && wdl == 1 && steps == 7);
    CHECK(pd_last_status() == PD_OK && strcmp(pd_last_error(), "") == 0);
    CHECK(pd_evaluate(LOSER, WINNER, 0, 0, 1, 0, &wdl, &steps) == 1 && wdl == 1 && steps == 7);
    CHECK(pd_evaluate(A7 | D7 | G7, LOSER, 0, 0, 0, -5, &wdl, &steps) && wdl == 1 && steps == 1);
    CHECK(pd_evaluate(WINNER, B4 | F2, 0, 0, 1, 0, &wdl, &steps) && wdl == -1 && steps == 0);
}

static void moves(void) {
    char move[PD_MOVE_SIZE + 1] = "######";
    REFUSED(pd_best_move(WINNER, LOSER, 0, 0, 0, 0, NULL, 6), PD_BAD_ARGUMENT, "buffer");
    for (int length = -1; length < PD_MOVE_SIZE; ++length) {
        REFUSED(pd_best_move(WINNER, LOSER, 0, 0, 0, 0, move, length), PD_BAD_ARGUMENT, "length");
    }
    REFUSED(pd_best_move(A7 | D7 | G7, LOSER, 0, 0, 0, 1, move, 4), PD_BAD_ARGUMENT, "length");
    REFUSED(pd_best_move(0, 0, 9, 9, 0, 0, move, 6), PD_NOT_COVERED, "std_0_1_9_8.sec2");
    REFUSED(pd_best_move(A4 | A7 | D7 | G7, A1 | B4 | D6 | G4, 0, 0, 0, 0, move, 6), PD_GAME_OVER,
            "over");
    CHECK(strcmp(move, "######") == 0);

    move[PD_MOVE_SIZE] = '#';
    CHECK(pd_best_move(WINNER, LOSER, 0, 0, 0, 0, move, PD_MOVE_SIZE) == 1);
    CHECK(strcmp(move, "f6-a7") == 0 && move[PD_MOVE_SIZE] == '#');
    CHECK(pd_best_move(A7 | D7 | G4, LOSER, 0, 0, 0, 0, move, 6) && strcmp(move, "g4-g7") == 0);
    CHECK(pd_best_move(A7 | D7 | G7, LOSER, 0, 0, 0, 1, move, 5) && strlen(move) == 3);
    CHECK(strstr("xb4 xf2 xd2", move) != NULL);
}

static void walk(void) {
    int white, black, wdl, steps, losses_draws_wins[3] = {0, 0, 0};
    REFUSED(pd_open_sector(4, 3, 0, 0), PD_NOT_COVERED, "std_4_3_0_0.sec2");
    const int handle = pd_open_sector(3, 3, 0, 0);
    CHECK(handle > 0 && pd_sector_count(handle) == 210140);
    REFUSED(pd_sector_next(handle, NULL, &black, &wdl, &steps), PD_BAD_ARGUMENT, "white");
    REFUSED(pd_sector_next(handle, &white, NULL, &wdl, &steps), PD_BAD_ARGUMENT, "black");
    REFUSED(pd_sector_next(handle, &white, &black, NULL, &steps), PD_BAD_ARGUMENT, "wdl");
    REFUSED(pd_sector_next(handle, &white, &black, &wdl, NULL), PD_BAD_ARGUMENT, "steps");

    while (pd_sector_next(handle, &white, &black, &wdl, &steps)) {
        int probed_wdl, probed_steps;
        CHECK(pd_evaluate(white, black, 0, 0, 0, 0, &probed_wdl, &probed_steps));
        CHECK(wdl == probed_wdl);
        CHECK(wdl == 0 ? steps == 0 && probed_steps == -1 : steps == probed_steps);
        ++losses_draws_wins[wdl + 1];
    }
    CHECK(pd_last_status() == PD_OK);
    CHECK(losses_draws_wins[0] == 28736 && losses_draws_wins[1] == 269);
    CHECK(losses_draws_wins[2] == 140621);
    CHECK(!pd_sector_next(handle, &white, &black, &wdl, &steps) && pd_last_status() == PD_OK);

    CHECK(pd_close_sector(handle) == 1);
    REFUSED(pd_close_sector(handle), PD_BAD_ARGUMENT, "handle");
    REFUSED(pd_sector_count(handle), PD_BAD_ARGUMENT, "handle");
    REFUSED(pd_sector_next(handle, &white, &black, &wdl, &steps), PD_BAD_ARGUMENT, "handle");
}

/* The thread's storage may be gone by now. */
static void at_exit(void) {
    pd_deinit();
    CHECK(!pd_open_sector(3, 3, 0, 0) && pd_last_status() == PD_NO_DATABASE);
    CHECK(strlen(pd_last_error()) > 0);
    puts("passed");
}

int main(int argc, char** argv) {
    CHECK(argc == 2 && atexit(at_exit) == 0);
    CHECK(pd_last_status() == PD_OK && strcmp(pd_last_error(), "") == 0);
    REFUSED(pd_open_sector(3, 3, 0, 0), PD_NO_DATABASE, "pd_init_std");
    REFUSED(pd_init_variant(argv[1], 11), PD_BAD_ARGUMENT, "stones");
    REFUSED(pd_init_variant(argv[1], 12), PD_BAD_FILE, "mora_*.sec2");
    CHECK(pd_init_std(argv[1]) == 1);
    REFUSED(pd_init_std(NULL), PD_BAD_ARGUMENT, "null");
    REFUSED(pd_init_std(""), PD_BAD_ARGUMENT, "empty");

    values();
    moves();
    walk();
    return EXIT_SUCCESS;
}
