#include "evidence.h"

#include <math.h>

#define QUEENSIDE_FILES (FILE_A * 0x0F)

/* How often a writer names a piece by where it stands, when it started on the other wing. */
static const double WING_BY_PLACE = 0.03;
static const double NAMES_VICTIM = 0.005;
static const double UNSTATED_PROMOTION[] = {[KNIGHT] = 0.01, [BISHOP] = 0.002, [ROOK] = 0.005, [QUEEN] = 1};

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
    double total = 0;
    for (const Meaning *meaning = cell->meanings; meaning < cell->meanings + cell->meaning_count; meaning++) {
        const Written *written = &meaning->written;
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

/* A spelling is its columns in the CTC matrix, five bits each, the last lowest. */
typedef uint64_t Spelling;
enum {
    S_FILE = 6,
    S_RANK = 14,
    S_TAKES = 22,
    S_CHECK,
    S_MATE,
    S_EQUALS,
    S_CASTLE,
    S_DASH,
    LONGEST_SPELLING = 8
};

HOT Spelling then(Spelling spelling, int symbol) { return spelling << 5 | (Spelling)symbol; }
HOT Spelling then_piece(Spelling spelling, int piece) { return then(spelling, KING + 1 - piece); }
HOT Spelling then_square(Spelling spelling, int square) {
    return then(then(spelling, S_FILE + (square & 7)), S_RANK + (square >> 3));
}

typedef struct {
    const Cell *cell;
    const Habits *habits;
    Memo *memo;
    uint64_t id;
} Reader;

static float *memo_slot(Memo *memo, uint64_t key, bool *known) {
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15 >> 48) % MEMO_SLOTS;
    *known = memo->slots[at].key == key;
    memo->slots[at].key = key;
    return &memo->slots[at].value;
}

/* The CTC forward algorithm: the sum over all ways to lay the spelling along the frames. */
static double spelled(const Reader *reader, Spelling spelling) {
    bool known;
    float *slot = memo_slot(reader->memo, bit(63) | reader->id << 5 * LONGEST_SPELLING | spelling, &known);
    if (known) return *slot;
    int symbols[LONGEST_SPELLING + 1] = {0}, length = 0;
    for (Spelling rest = spelling; rest; rest >>= 5) length++;
    for (int i = length; i; i--, spelling >>= 5) symbols[i] = spelling & 31;
    double on[LONGEST_SPELLING + 1] = {0}, after[LONGEST_SPELLING + 1] = {1};
    const Cell *cell = reader->cell;
    for (const float *frame = cell->frames; frame < cell->frames + cell->frame_count * FRAME_WIDTH;
         frame += FRAME_WIDTH) {
        for (int i = length; i; i--) {
            after[i] = (after[i] + on[i]) * frame[0];
            on[i] =
                (on[i] + after[i - 1] + (symbols[i] != symbols[i - 1] ? on[i - 1] : 0)) * frame[symbols[i]];
        }
        after[0] *= frame[0];
    }
    return *slot = (float)pow(on[length] + after[length], cell->sharpness);
}

static double with_check(const Reader *reader, Spelling move, bool check) {
    const Habits *habits = reader->habits;
    double bare = spelled(reader, move), marked = spelled(reader, then(move, S_CHECK));
    if (!check) return bare + habits->false_check * marked;
    return (1 - habits->marks_check) * bare +
           habits->marks_check * (marked + 0.2 * spelled(reader, then(move, S_MATE)));
}

static double with_ending(const Reader *reader, Spelling move, Option option) {
    int piece = promotion_of(option.move);
    if (!piece) return with_check(reader, move, option.check);
    return 0.5 * with_check(reader, then_piece(then(move, S_EQUALS), piece), option.check) +
           0.4 * with_check(reader, then_piece(move, piece), option.check) +
           0.1 * UNSTATED_PROMOTION[piece] * with_check(reader, move, option.check);
}

/* `head` is the piece and origin; the target square is `to`, or its file alone. */
static double with_target(const Reader *reader, Spelling head, int to, bool file_only, Option option) {
    const Habits *habits = reader->habits;
    Spelling plain = then_square(head, to) >> 5 * file_only;
    double bare = with_ending(reader, plain, option);
    if (!head) return bare;
    double marked = with_ending(reader, then_square(then(head, S_TAKES), to) >> 5 * file_only, option);
    if (!option.victim) return bare + habits->false_capture * marked;
    double trailing = with_ending(reader, then(plain, S_TAKES), option);
    return (1 - habits->marks_capture) * bare + habits->marks_capture * (marked + 0.1 * trailing);
}

static Spelling head_of(Option option, int origin) {
    int from = move_from(option.move);
    Spelling head = option.piece == PAWN ? 0 : then_piece(0, option.piece);
    if (origin & NEEDS_FILE) head = then(head, S_FILE + (from & 7));
    return origin & NEEDS_RANK ? then(head, S_RANK + (from >> 3)) : head;
}

static double castling_likelihood(const Reader *reader, Option option) {
    Spelling dashed = then(then(S_CASTLE, S_DASH), S_CASTLE), joined = then(S_CASTLE, S_CASTLE);
    double total = 0;
    for (int kingside = 1; kingside >= 0; kingside--) {
        bool right = kingside == (move_to(option.move) > move_from(option.move));
        total += (right ? 1 : reader->habits->wrong_square) *
                 (with_check(reader, dashed, option.check) + 0.2 * with_check(reader, joined, option.check));
        dashed = then(then(dashed, S_DASH), S_CASTLE);
        joined = then(joined, S_CASTLE);
    }
    return total;
}

/* Beginners write "BxQ", "QxNd5" and "NxP". A pawn's letter is no symbol, and reads as a blank. */
static double naming_the_victim(const Reader *reader, Spelling head, Option option) {
    Spelling takes = then(head, S_TAKES);
    if (option.victim == PAWN) return NAMES_VICTIM * with_check(reader, takes, option.check);
    takes = then_piece(takes, option.victim);
    return NAMES_VICTIM * (with_check(reader, takes, option.check) +
                           with_check(reader, then_square(takes, move_to(option.move)), option.check));
}

static double ink_likelihood(const Reader *reader, Option option) {
    if (is_castling(option.move)) return castling_likelihood(reader, option);
    const Habits *habits = reader->habits;
    int to = move_to(option.move);
    bool pawn = option.piece == PAWN;
    int origin = pawn ? (option.victim ? NEEDS_FILE : 0) : option.origin;
    Spelling usual = head_of(option, origin), full = head_of(option, NEEDS_FILE | NEEDS_RANK);
    double total = with_target(reader, usual, to, false, option);
    if (pawn && option.victim) {
        total += habits->files_only * with_target(reader, usual, to, true, option);
        total += habits->files_only / 8 *
                 (with_ending(reader, then_square(S_TAKES, to), option) +
                  with_ending(reader, then_square(0, to), option));
    } else if (!pawn) {
        for (int other = 0; other <= NEEDS_RANK; other++) {
            if (other == origin) continue;
            double habit = !origin ? habits->needless_origin / other : habits->omits_origin / (other ? 4 : 1);
            total += habit * with_target(reader, head_of(option, other), to, false, option);
        }
    }
    if (option.victim) total += naming_the_victim(reader, usual, option);
    total += habits->long_form * (with_target(reader, full, to, false, option) +
                                  with_ending(reader, then_square(then(full, S_DASH), to), option));
    const int slips[] = {to ^ 56, to ^ 7, to & 7 ? to - 1 : -1, (to & 7) < 7 ? to + 1 : -1, to - 8, to + 8};
    const double shares[] = {0.3, 0.1, 0.15, 0.15, 0.15, 0.15};
    for (int i = 0; i < 6; i++)
        if (slips[i] >= 0 && slips[i] < 64)
            total += habits->wrong_square * shares[i] * with_target(reader, usual, slips[i], false, option);
    return total;
}

float cell_score(const Cell *cell, uint32_t id, const Habits *habits, Sight sight, Memo *memo) {
    Option option = sight.option;
    uint64_t key = (uint64_t)(id + 1) << 40 | (uint64_t)sight.wing << 32 | (uint64_t)sight.victim_wing << 28 |
                   (uint64_t)(sight.side << 25 | option.origin << 23 | option.check << 22 |
                              option.victim << 19 | option.piece << 16 | option.move);
    bool known;
    float *slot = memo_slot(memo, key, &known);
    if (known) return *slot;
    Reader reader = {cell, habits, memo + 1, id};
    double likelihood =
        text_likelihood(cell, habits, sight) + (cell->frame_count ? ink_likelihood(&reader, option) : 0);
    return *slot = (float)log(likelihood + exp(cell->floor));
}

float cell_best_score(const Cell *cell) {
    double best = 0;
    for (int i = 0; i < cell->meaning_count; i++) best = fmax(best, cell->meanings[i].likelihood);
    if (cell->frame_count) {
        /* The likeliest way to write two or more symbols, as every move has. */
        double paths[3] = {1, 0, 0};
        for (int t = 0; t < cell->frame_count; t++) {
            const float *frame = cell->frames + t * FRAME_WIDTH;
            double symbol = 0;
            for (int i = 1; i < FRAME_WIDTH; i++) symbol = fmax(symbol, frame[i]);
            paths[2] = paths[2] * (frame[0] + symbol) + paths[1] * symbol;
            paths[1] = paths[1] * frame[0] + paths[0] * symbol;
            paths[0] *= frame[0];
        }
        best += pow(paths[2], cell->sharpness);
    }
    return (float)log(best + exp(cell->floor));
}
