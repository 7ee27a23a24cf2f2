/* libFuzzer harness for the FEN reader. Every position that it accepts must be playable, and must
   survive being written and read again. The prior must judge it alike from hashed and arranged weights. */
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

static Judge judge;

static void make_up_weights(void) {
    for (int i = 0; i < WEIGHTS; i++) judge.prior.weights[i] = (int8_t)(mix(1, (uint64_t)i) % 17) - 8;
    arrange_weights(&judge);
}

static void weigh_both_ways(const Board *board, const Option *options, int count) {
    float scores[MAX_MOVES];
    Weight weights[MAX_MOVES];
    Survey survey;
    History history =
        count ? history_after(history_after((History){0}, options[0]), options[count - 1]) : (History){0};
    judge_options(&judge.prior, board, history, options, count, scores);
    survey_position(&survey, board, history);
    float total = weigh_options(&judge, &survey, options, count, weights);
    for (int i = 0; i < count; i++)
        if (log_share(weights[i], total, count) != scores[i]) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!initial_board.fullmove) board_init(), prior_init(), make_up_weights();
    for (int chess960 = 0; chess960 < 2; chess960++) {
        Board board;
        Option options[MAX_MOVES];
        if (!fen_read(&board, data, size, chess960)) continue;
        write_and_read(&board);
        int count = list_options(&board, options);
        weigh_both_ways(&board, options, count);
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
