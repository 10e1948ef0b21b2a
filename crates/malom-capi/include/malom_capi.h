/* Perfect play for Nine Men's Morris, Lasker Morris and Morabaraba, from the tables of
 * `malom solve` or the sector files of the Malom database.
 *
 * Unless it says otherwise, a function returns 1 for success and 0 for failure. A failure writes
 * nothing through the pointers, and pd_last_status and pd_last_error tell its cause.
 * Any function may be called from any thread at any time.
 *
 * A mask has a bit for each square:
 *
 *     bits  0 to  7   a4 a7 d7 g7 g4 g1 d1 a1
 *     bits  8 to 15   b4 b6 d6 f6 f4 f2 d2 b2
 *     bits 16 to 23   c4 c5 d5 e5 e4 e3 d3 c3
 */
#ifndef MALOM_CAPI_H
#define MALOM_CAPI_H

#ifdef __cplusplus
extern "C" {
#endif

/* Room for any text that pd_best_move writes, with its NUL. */
#define PD_MOVE_SIZE 6

/* What pd_last_status returns. Later versions may add to these. */
enum {
    PD_OK = 0,
    PD_NOT_COVERED = 1,   /* The answer is in a sector that the folder lacks. */
    PD_GAME_OVER = 2,     /* There is no move to make. */
    PD_BAD_ARGUMENT = 3,  /* A pointer, length, handle or position is not valid. */
    PD_NO_DATABASE = 4,   /* No folder is open. */
    PD_BAD_FILE = 5,      /* A file or folder is absent, unreadable or damaged. */
    PD_EXHAUSTED = 6,     /* Memory or handles ran out. */
    PD_INTERNAL_ERROR = 7 /* A bug in this library. */
};

/* Opens a folder for the game with that many stones: 9 for Nine Men's Morris, 10 for Lasker Morris
 * or 12 for Morabaraba. The folder needs one of the game's .wdl tables, or else its .secval and one
 * of its .sec2 files. On Windows, the path is UTF-8.
 *
 * The path may also be that of a file from `malom pack`.
 *
 * The process has one open folder. Unless the path is null or empty, this closes the previous one
 * as pd_deinit does, even if it then fails. */
int pd_init_variant(const char* path, int stones);

/* pd_init_variant(path, 9). */
int pd_init_std(const char* path);

/* Waits for the calls in progress, then closes the folder and all sector handles. */
void pd_deinit(void);

/* The value of a position for the side to move, which is 0 for White and 1 for Black.
 * removal_pending is nonzero if that side has closed a mill and must now remove a stone.
 *
 * *wdl is 1 for a win, 0 for a draw and -1 for a loss. *steps is the number of plies to the end of
 * the game. It is -1 in a draw, and where only a table covers the position. A ply is one player's
 * whole turn, and a pending removal is one. */
int pd_evaluate(int white, int black, int white_hand, int black_hand, int side, int removal_pending,
                int* wdl, int* steps);

/* Writes the next action of a best turn: "a1", "a1-a4" or "xg7". If it closes a mill, make it and
 * ask again with removal_pending set. It fails unless the turn is proven to be best. In a won
 * position it makes progress, also from tables.
 *
 * length is the size of the buffer. It must be at least 5, and PD_MOVE_SIZE is always enough. */
int pd_best_move(int white, int black, int white_hand, int black_hand, int side,
                 int removal_pending, char* buffer, int length);

/* Starts a walk through the sector with these stones on the board and in hand, with White to move.
 * Returns a handle above 0, or 0 for failure. No handle is ever issued twice. */
int pd_open_sector(int white_count, int black_count, int white_hand, int black_hand);

/* Ends a walk. */
int pd_close_sector(int handle);

/* Returns the number of entries in the sector's file, or 0 for failure. pd_sector_next yields fewer
 * where entries are symmetric images of one another. */
int pd_sector_count(int handle);

/* Yields the next position in the order of the file: one of each set of symmetric boards. The value
 * is White's, as from pd_evaluate, except that *steps is 0 in a draw.
 *
 * Returns 0 after the last position, and pd_last_status is then PD_OK. A failure does not advance
 * the walk. Threads that share a handle get each position once between them. */
int pd_sector_next(int handle, int* white, int* black, int* wdl, int* steps);

/* Returns how this thread's last call of a function above ended. */
int pd_last_status(void);

/* Returns the cause in UTF-8, or "" if the status is PD_OK. It is never null. The text belongs to
 * the library, and lasts until this thread ends or calls a function other than these two. */
const char* pd_last_error(void);

#ifdef __cplusplus
}
#endif

#endif
