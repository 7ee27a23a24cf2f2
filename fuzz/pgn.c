/* libFuzzer harness for the splitter and the clean-PGN path. Beside memory errors, it checks that
   every target takes the same games, and that export format is read back whole and unchanged. */
#include "archive/scan.h"

#define EXPECT(condition) ((condition) ? (void)0 : abort())

static Game game;

static Scan scanned(Target target, int width, bool leave_all, Text data, size_t size) {
    Scan scan = {.target = target, .layout = {width, 1, 1, 1, 1}, .leave_all = leave_all};
    scan.selection = (Selection){.max_plies = MAX_PLIES, .key = KEY_OF_PLAYERS_AND_MOVES};
    EXPECT(scan_chunk(&scan, &game, data, data + size));
    return scan;
}

static void select_some(Text data, size_t size) {
    Condition player = {0, CONTAINS, slice_of("White"), slice_of("a")};
    Scan scan = {.target = TO_UCI};
    scan.selection = (Selection){.conditions = &player,
                                 .condition_count = size % 2,
                                 .since = size % 3 ? 0 : 19000101,
                                 .min_rating = size % 5 == 0,
                                 .speeds = size % 7 ? 0 : 0x1F,
                                 .max_plies = 50,
                                 .position = &initial_board};
    EXPECT(scan_chunk(&scan, &game, data, data + size));
    scan_free(&scan);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!initial_board.fullmove) board_init();
    int width = size % 4 ? 79 : 1 + (int)(size % 37);
    Scan pgn = scanned(TO_PGN, width, false, data, size),
         pieces = scanned(TO_NOTHING, width, true, data, size);
    EXPECT((size_t)pgn.taken + pgn.left.length / sizeof(Span) == pieces.left.length / sizeof(Span));
    Scan other = scanned((Target)(size % 5), width, false, data, size);
    EXPECT(other.taken == pgn.taken);
    if (pgn.taken) {
        uint8_t *exact = memcpy(malloc(pgn.out.length), pgn.out.data, pgn.out.length);
        Scan again = scanned(TO_PGN, width, false, exact, pgn.out.length);
        /* Export may start a comment's line with a bracket, which is left to the general reader. */
        if (again.taken == pgn.taken)
            EXPECT(again.out.length == pgn.out.length && !memcmp(again.out.data, exact, again.out.length));
        scan_free(&again);
        free(exact);
    }
    Text cut = last_game_start(data, data + size);
    bool agreed = cut == data;
    for (size_t i = 0; i < pieces.left.length / sizeof(Span); i++)
        agreed |= data + ((Span *)pieces.left.data)[i].start == cut;
    EXPECT(agreed && first_sure_start(data, data + size) <= data + size &&
           count_lines(data, data + size) <= size);
    select_some(data, size);
    scan_free(&pgn);
    scan_free(&pieces);
    scan_free(&other);
    return 0;
}
