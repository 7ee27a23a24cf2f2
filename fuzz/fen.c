/* libFuzzer harness for the FEN reader. Every position that it accepts must be playable, and must
   survive being written and read again. */
#include <stdlib.h>

#include "decoder/prior.h"

static void write_and_read(const Board *board) {
    char text[MAX_FEN];
    Board again;
    size_t length = fen_write(board, text);
    if (board->fullmove > 999999 || board->halfmoves > 999999) return;
    if (!fen_read(&again, (const uint8_t *)text, length, board->chess960) ||
        board_hash(&again) != board_hash(board))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Prior prior;
    if (!initial_board.fullmove) board_init(), prior_init();
    for (int chess960 = 0; chess960 < 2; chess960++) {
        Board board;
        Option options[MAX_MOVES];
        float scores[MAX_MOVES];
        if (!fen_read(&board, data, size, chess960)) continue;
        write_and_read(&board);
        int count = list_options(&board, options);
        judge_options(&prior, &board, (History){0}, options, count, scores);
        for (int i = 0; i < count; i++) {
            char san[MAX_SAN];
            Board next = board;
            write_san(&board, options[i].move, san);
            play(&next, options[i].move);
            if (in_check(&next) != options[i].check) abort();
            write_and_read(&next);
        }
    }
    return 0;
}
