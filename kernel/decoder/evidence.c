#include "evidence.h"

#include <math.h>

#include "ink.h"

#define QUEENSIDE_FILES (FILE_A * 0x0F)

/* How often a writer names a piece by where it stands, when it started on the other wing. */
static const double WING_BY_PLACE = 0.03;
const double UNSTATED_PROMOTION[] = {[KNIGHT] = 0.01, [BISHOP] = 0.002, [ROOK] = 0.005, [QUEEN] = 1};

Squares queenside_at_start(const Board *board) { return occupied_squares(board) & QUEENSIDE_FILES; }

Squares queenside_after(Squares queenside, Move move) {
    int from = move_from(move), to = move_to(move);
    if (is_castling(move)) {
        Squares rook = bit((from & 56) + (to > from ? 5 : 3));
        return to > from ? queenside & ~rook : queenside | rook;
    }
    return (queenside & ~bit(to)) | (queenside >> from & 1) << to;
}

static uint8_t wings_of(const Board *board, Squares queenside, int square) {
    int piece = board->on[square];
    if (piece < KNIGHT || piece > ROOK) return 0;
    Squares twins = board->pieces[piece] & board->sides[board->sides[BLACK] >> square & 1];
    Squares left = FILE_A * (bit(square & 7) - 1), right = ~(left | file_of(square));
    int place =
        !several(twins) ? KINGSIDE | QUEENSIDE : KINGSIDE * !(twins & right) | QUEENSIDE * !(twins & left);
    return (uint8_t)((queenside >> square & 1 ? QUEENSIDE : KINGSIDE) | place << 2);
}

Sight sight_of(const Board *board, Squares queenside, Option option) {
    return (Sight){option, (uint8_t)board->turn, wings_of(board, queenside, move_from(option.move)),
                   option.victim ? wings_of(board, queenside, move_to(option.move)) : 0};
}

static double wing_factor(int stated, int wings) {
    return !stated || stated & wings ? 1 : stated & wings >> 2 ? WING_BY_PLACE : 0;
}

bool wings_fit(const Written *written, Sight sight) {
    return wing_factor(written->wing, sight.wing) * wing_factor(written->victim_wing, sight.victim_wing) > 0;
}

static double mark_factor(bool marked, bool deserved, double habit, double slip) {
    return deserved ? (marked ? habit : 1 - habit) : (marked ? slip : 1);
}

static double origin_factor(const Written *written, Option option, const Habits *habits) {
    if (written->relative || option.piece == PAWN || !several(written->origins)) return 1;
    int from = move_from(option.move);
    int stated =
        NEEDS_FILE * !(written->origins & ~file_of(from)) | NEEDS_RANK * !(written->origins & ~rank_of(from));
    if (!option.origin) return stated ? habits->needless_origin : 1;
    if (stated == option.origin) return 1 - habits->omits_origin;
    return stated ? habits->omits_origin / 4 : habits->omits_origin;
}

static double text_likelihood(const Cell *cell, const Habits *habits, Sight sight) {
    Option option = sight.option;
    Squares target = bit(move_to(option.move)) | bit(move_to(option.move) ^ 56); /* from either side */
    double total = 0;
    for (const Meaning *meaning = cell->meanings; meaning < cell->meanings + cell->meaning_count; meaning++) {
        const Written *written = &meaning->written;
        if (!is_castling(option.move) && !(written->targets & target)) continue;
        if (!written_fits(written, sight.side, option.move, option.piece, option.victim)) continue;
        double likelihood = meaning->likelihood * origin_factor(written, option, habits);
        likelihood *=
            mark_factor(written->capture, option.victim, habits->marks_capture, habits->false_capture);
        likelihood *= mark_factor(written->check, option.check, habits->marks_check, habits->false_check);
        likelihood *=
            wing_factor(written->wing, sight.wing) * wing_factor(written->victim_wing, sight.victim_wing);
        if (written->promotion == ANY_PROMOTION && promotion_of(option.move))
            likelihood *= UNSTATED_PROMOTION[promotion_of(option.move)];
        total += likelihood;
    }
    return total;
}

float cell_score(const Cell *cell, uint32_t id, const Habits *habits, Sight sight, Inkwell *inkwell) {
    double ink = cell->frame_count ? ink_likelihood(cell, id, habits, sight.option, inkwell) : 0;
    return (float)log(text_likelihood(cell, habits, sight) + ink + exp(cell->floor));
}

float cell_best_score(const Cell *cell) {
    double best = 0;
    for (int i = 0; i < cell->meaning_count; i++) best = fmax(best, cell->meanings[i].likelihood);
    if (cell->frame_count) best += ink_best_likelihood(cell);
    return (float)log(best + exp(cell->floor));
}
