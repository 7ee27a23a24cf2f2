#include "prior.h"

#include <math.h>
#include <stdlib.h>

/* The share of moves that no feature explains: sacrifices and blunders. */
static const float SURPRISE = 0.01f;
enum { OPENING_MOVES = 10 };
static const uint8_t WORTH[] = {0, 1, 2, 2, 3, 4, 5};

int list_options(const Board *board, Option *options) {
    Move moves[MAX_MOVES];
    int count = legal_moves(board, moves), us = board->turn, king = king_square(board, !us);
    Squares occupied = occupied_squares(board), checks[KING + 1] = {0};
    for (int piece = PAWN; piece < KING; piece++) checks[piece] = attacks_of(piece, !us, king, occupied);
    Squares screens = checks[QUEEN] & board->sides[us];
    if (!attackers(board, us, king, occupied ^ screens)) screens = 0;
    Squares once[KING + 1] = {0}, twice[KING + 1] = {0};
    for (int i = 0; i < count; i++) {
        int piece = board->on[move_from(moves[i])];
        twice[piece] |= once[piece] & bit(move_to(moves[i]));
        once[piece] |= bit(move_to(moves[i]));
    }
    for (int i = 0; i < count; i++) {
        Move move = moves[i];
        int piece = board->on[move_from(move)];
        Option option = {move, (uint8_t)piece, (uint8_t)victim_of(board, move),
                         checks[piece] >> move_to(move) & 1, 0};
        if (move_kind(move) != PLAIN || screens & bit(move_from(move))) {
            Board next = *board;
            play(&next, move);
            option.check = in_check(&next);
        }
        if (twice[piece] & bit(move_to(move)))
            option.origin = (uint8_t)origin_needed(move, rivals_of(board, move));
        options[i] = option;
    }
    return count;
}

History history_after(History history, Option option) {
    return (History){
        {option.move, history.move[0]}, {option.piece, history.piece[0]}, {option.victim, history.victim[0]}};
}

/* The worth of the cheapest enemy piece that attacks a square; 0 if none does. */
HOT int danger_at(const Survey *survey, int square) {
    const Squares *reach = survey->enemy_reach;
    int ranks =
        (int)((reach[PAWN] >> square & 1) + (reach[BISHOP] >> square & 1) + (reach[ROOK] >> square & 1) +
              (reach[QUEEN] >> square & 1) + (reach[KING] >> square & 1));
    return ranks ? 6 - ranks : 0;
}

HOT uint32_t dearest(const Survey *survey, Squares set) {
    const Squares *worth = survey->worth_at_least;
    return (uint32_t)(!!(set & worth[0]) + !!(set & worth[1]) + !!(set & worth[2]) + !!(set & worth[3]));
}

void survey_position(Survey *survey, const Board *board, History history) {
    *survey = (Survey){.board = board, .history = history};
    int us = board->turn;
    const Squares *pieces = board->pieces;
    Squares occupied = occupied_squares(board), theirs = 0;
    for (int piece = PAWN; piece <= KING; piece++) {
        for (Squares set = pieces[piece] & board->sides[!us]; set;) {
            int square = pop_lowest(&set);
            Squares reach = attacks_of(piece, !us, square, occupied);
            survey->theirs_twice |= theirs & reach;
            theirs |= reach;
            if (history.move[0] && square == move_to(history.move[0])) survey->last_reach = reach;
        }
        survey->enemy_reach[piece] = theirs;
        for (Squares set = pieces[piece] & board->sides[us]; set;) {
            Squares reach = attacks_of(piece, us, pop_lowest(&set), occupied);
            survey->ours_twice |= survey->ours_once & reach;
            survey->ours_once |= reach;
        }
    }
    Squares *worth = survey->worth_at_least;
    worth[3] = pieces[QUEEN];
    worth[2] = worth[3] | pieces[ROOK];
    worth[1] = worth[2] | pieces[KNIGHT] | pieces[BISHOP];
    worth[0] = worth[1] | pieces[PAWN];
    for (int other = 0; other < 2; other++) {
        Squares pawns = pieces[PAWN] & board->sides[us ^ other];
        survey->pawns[other] = us == WHITE ? pawns : flip_ranks(pawns);
        survey->kings[other] = king_square(board, us ^ other);
    }
    const Squares *reach = survey->enemy_reach;
    Squares loose = (theirs & ~survey->ours_once) | (reach[PAWN] & ~pieces[PAWN]) |
                    (reach[BISHOP] & pieces[ROOK]) | (reach[ROOK] & pieces[QUEEN]);
    survey->at_risk = (int)dearest(survey, loose & board->sides[us]);
    int officers = count_bits(occupied & ~pieces[PAWN]) + count_bits(pieces[QUEEN]) - 2;
    survey->phase = board->fullmove <= OPENING_MOVES && officers > 11 ? 0
                    : officers > 9                                    ? 1
                    : officers > 4                                    ? 2
                                                                      : 3;
    survey->hash = board->fullmove <= BOOK_MOVES ? board_hash(board) : 0;
}

enum { MOST_WEIGHT = 999 };
static uint8_t distances[64][64];
static float exponentials[2 * MOST_WEIGHT + 1];

void prior_init(void) {
    for (int one = 0; one < 64; one++)
        for (int other = 0; other < 64; other++) {
            int files = abs((one & 7) - (other & 7)), ranks = abs((one >> 3) - (other >> 3));
            distances[one][other] = (uint8_t)(files > ranks ? files : ranks);
        }
    for (int sum = -MOST_WEIGHT; sum <= MOST_WEIGHT; sum++)
        exponentials[MOST_WEIGHT + sum] = expf((float)sum / WEIGHT_SCALE);
}

HOT uint32_t distance(int one, int other) { return distances[other][one]; }

/* The 3 x 3 squares around one, as nine bits. */
HOT uint32_t patch_at(Squares set, int square) {
    set &= tables.king[square];
    set = square >= 9 ? set >> (square - 9) : set << (9 - square);
    return (uint32_t)((set & 7) | (set >> 5 & 0x38) | (set >> 10 & 0x1C0));
}

/* What holds for all moves of one piece. */
typedef struct {
    int square, mobility;
    Squares reach;
    uint32_t danger, backed, safe, file;
} Mover;

HOT uint32_t openness(const Survey *survey, int square) {
    return 2u * !(survey->pawns[0] & file_of(square)) + !(survey->pawns[1] & file_of(square));
}

HOT Mover mover_of(const Survey *survey, Option option) {
    const Board *board = survey->board;
    Mover mover = {.square = move_from(option.move)};
    mover.reach = attacks_of(option.piece, board->turn, mover.square, occupied_squares(board));
    mover.mobility = count_bits(mover.reach & ~board->sides[board->turn]);
    mover.danger = (uint32_t)danger_at(survey, mover.square);
    mover.backed = survey->ours_once >> mover.square & 1;
    mover.safe = !mover.danger || (mover.backed && mover.danger >= WORTH[option.piece]);
    mover.file = openness(survey, mover.square);
    return mover;
}

/* Its key is `move << place_bits | place`. Where a position has few places, their weights lie together. */
typedef struct {
    uint32_t index, offset /* of its table among the arranged weights */;
    uint32_t move, move_bits /* 0 if it has too many keys for a table */, place, place_bits;
} Feature;

HOT uint32_t slot_of(Feature feature) {
    uint64_t key = feature.move << feature.place_bits | feature.place;
    return (uint32_t)(((key << 5 | feature.index) + 1) * 0x9E3779B97F4A7C15 >> (64 - WEIGHT_BITS));
}

HOT uint32_t seat_of(Feature feature) {
    return feature.offset + (feature.place << feature.move_bits) + feature.move;
}

/* Hands each feature to `use`, which is a constant, so that no list of them need be made. */
#define PLACED(move_bits, move, place_bits, place)                                                           \
    use(context, (Feature){index++, offset, move, move_bits, place, place_bits}),                            \
        offset += 1 << (move_bits + place_bits)
#define FEATURE(bits, key) PLACED(bits, key, 0, 0)

HOT void each_feature(const Survey *survey, const Mover *mover, Option option, int level,
                      void (*use)(void *context, Feature feature), void *context) {
    const Board *board = survey->board;
    const History *history = &survey->history;
    int us = board->turn, flip = 56 * us, origin = mover->square, target = move_to(option.move);
    uint32_t piece = is_castling(option.move) ? 7 : option.piece, victim = option.victim,
             check = option.check;
    uint32_t from = (uint32_t)(origin ^ flip), to = (uint32_t)(target ^ flip),
             phase = (uint32_t)survey->phase;
    uint32_t piece_to = piece << 6 | to, worth = WORTH[option.piece], at_risk = (uint32_t)survey->at_risk;
    Squares own_pawns = survey->pawns[0], enemy_pawns = survey->pawns[1];

    uint32_t danger = (uint32_t)danger_at(survey, target), from_danger = mover->danger;
    bool pawn_step = (piece == PAWN) & !victim;
    uint32_t backed = (pawn_step ? survey->ours_once : survey->ours_twice) >> target & 1;
    uint32_t crowded = survey->theirs_twice >> target & 1, from_backed = mover->backed;
    uint32_t safe = (danger == 0) | (backed & (danger >= worth)) | (WORTH[victim] >= worth);
    uint32_t was_safe = mover->safe;

    Squares occupied = occupied_squares(board) ^ bit(origin);
    Squares reach = attacks_of(option.piece, us, target, occupied), hits = reach & board->sides[!us];
    Squares before = mover->reach;
    uint32_t threat = dearest(survey, hits & ~before);
    uint32_t loose_threat = dearest(survey, hits & ~survey->enemy_reach[KING]);
    Squares pressed = board->sides[us] & survey->enemy_reach[KING] & ~bit(origin);
    uint32_t guards = dearest(survey, pressed & reach & ~survey->ours_once);
    uint32_t deserts = dearest(survey, pressed & before & ~reach & ~survey->ours_twice);
    int mobility = count_bits(reach & ~board->sides[us]) - mover->mobility;

    int enemy_king = survey->kings[1], own_king = survey->kings[0];
    int last_to = move_to(history->move[0]), own_last = history->move[1];
    uint32_t last = (uint32_t)(history->piece[0] << 6 | (last_to ^ flip));
    uint32_t previous = (uint32_t)(history->piece[1] << 6 | (move_to((Move)own_last) ^ flip));
    uint32_t again = origin != move_to((Move)own_last) ? 0 : target == move_from((Move)own_last) ? 2 : 1;
    Squares ahead = ALL_SQUARES << (to | 7) << 1;
    Squares file = file_of(target), files = file | (file << 1 & ~FILE_A) | (file >> 1 & ~FILE_H);
    uint32_t passed = !(enemy_pawns & files & ahead);
    uint32_t file_to = openness(survey, target), file_from = mover->file;

    uint32_t index = 0, offset = 0;
    PLACED(9, piece_to, 6, from);
    FEATURE(11, piece_to << 2 | phase);
    FEATURE(11, (piece << 6 | from) << 2 | phase);
    FEATURE(12, piece | victim << 3 | danger << 6 | backed << 9 | crowded << 10 | check << 11);
    FEATURE(12, piece | from_danger << 3 | from_backed << 6 | safe << 7 | victim << 8 |
                    (uint32_t)(survey->last_reach >> origin & 1) << 11);
    FEATURE(14, piece | victim << 3 | (uint32_t)(target == last_to) << 6 | safe << 7 |
                    (uint32_t)WORTH[history->victim[0]] << 8 | (uint32_t)WORTH[history->victim[1]] << 11);
    FEATURE(11, piece | check << 3 | safe << 4 | (uint32_t)!victim << 5 | phase << 6 |
                    (uint32_t)promotion_of(option.move) << 8);
    PLACED(9, piece_to, 9, last);
    PLACED(9, piece_to, 9, previous);
    FEATURE(10, piece | again << 3 | phase << 5 | was_safe << 7 | (uint32_t)!history->victim[1] << 8 |
                    (uint32_t)!victim << 9);
    FEATURE(12, piece | threat << 3 | loose_threat << 6 | safe << 9 | check << 10 |
                    (uint32_t)several(hits & ~board->pieces[PAWN]) << 11);
    FEATURE(11, piece | distance(origin, enemy_king) << 3 | distance(target, enemy_king) << 6 | phase << 9);
    FEATURE(10, piece | passed << 3 | (to >> 3) << 4 | phase << 7 | safe << 9);
    FEATURE(10, piece | file_to << 3 | file_from << 5 | (uint32_t)((origin & 7) == (target & 7)) << 7 |
                    phase << 8);
    FEATURE(14, at_risk | (was_safe ? 0 : worth) << 3 | (uint32_t)WORTH[victim] << 6 | safe << 9 |
                    check << 10 | threat << 11);
    FEATURE(12, at_risk | guards << 3 | deserts << 6 | safe << 9 | (uint32_t)!victim << 10 |
                    (uint32_t)(survey->last_reach >> target & 1) << 11);
    FEATURE(0, piece_to << 18 | patch_at(own_pawns, (int)to) << 9 | patch_at(enemy_pawns, (int)to));
    PLACED(9, piece_to, 6, (uint32_t)(own_king ^ flip));
    PLACED(9, piece_to, 6, (uint32_t)(enemy_king ^ flip));
    FEATURE(12, piece | distance(target, last_to) << 3 | distance(origin, last_to) << 6 |
                    (uint32_t)history->piece[0] << 9);
    FEATURE(12, piece | (uint32_t)(mobility + 32) << 3 | phase << 10);
    FEATURE(9, (uint32_t)level << 1 | (survey->hash != 0));
}

HOT void list_feature(void *features, Feature feature) {
    ((uint32_t *)features)[feature.index] = slot_of(feature);
}

void list_features(const Survey *survey, Option option, int level, uint32_t *features) {
    Mover mover = mover_of(survey, option);
    each_feature(survey, &mover, option, level, list_feature, features);
}

uint64_t book_key(const Survey *survey, Move move) { return mix(survey->hash, move); }

int book_level(uint32_t games) {
    int level = 0;
    for (uint32_t limit = 1; games >= limit; limit += (limit + 1) / 2) level++;
    return level;
}

static int look_up(const Prior *prior, uint64_t key) {
    for (size_t probe = 0; probe < BOOK_SLOTS; probe++) {
        const uint8_t *slot = prior->book[(key + probe) % BOOK_SLOTS];
        if (!slot[0] || (uint64_t)(slot[1] | slot[2] << 8 | slot[3] << 16) == key >> 40) return slot[0];
    }
    return 0;
}

uint64_t situation_key(const Board *board, uint64_t hash, History history) {
    uint64_t past;
    _Static_assert(sizeof past == sizeof history, "a history is one word");
    memcpy(&past, &history, sizeof past);
    return mix(hash + (board->fullmove <= OPENING_MOVES) + (board->fullmove <= BOOK_MOVES), past);
}

static void fill_table(void *context, Feature feature) {
    Judge *judge = context;
    for (feature.place = 0; !(feature.place >> feature.place_bits); feature.place++)
        for (feature.move = 0; !(feature.move >> feature.move_bits); feature.move++)
            judge->arranged[seat_of(feature)] = judge->prior.weights[slot_of(feature)];
}

void arrange_weights(Judge *judge) {
    Survey survey;
    Option options[MAX_MOVES];
    list_options(&initial_board, options);
    survey_position(&survey, &initial_board, (History){0});
    Mover mover = mover_of(&survey, *options);
    each_feature(&survey, &mover, *options, 0, fill_table, judge);
}

typedef struct {
    const Judge *judge;
    int sum;
} Scale;

HOT void add_weight(void *context, Feature feature) {
    Scale *scale = context;
    const Judge *judge = scale->judge;
    scale->sum +=
        feature.move_bits ? judge->arranged[seat_of(feature)] : judge->prior.weights[slot_of(feature)];
}

HOT int level_in_book(const Prior *prior, const Survey *survey, Move move) {
    return survey->hash ? look_up(prior, book_key(survey, move)) : 0;
}

HOT Weight weight_for(int sum) {
    return (Weight)(MOST_WEIGHT + (sum > MOST_WEIGHT    ? MOST_WEIGHT
                                   : sum < -MOST_WEIGHT ? -MOST_WEIGHT
                                                        : sum));
}

HOT float weigh(const Judge *judge, const Survey *survey, const Option *options, int count,
                Weight *restrict weights) {
    Mover mover = {.square = -1};
    float total = 0;
    for (int i = 0; i < count; i++) {
        if (move_from(options[i].move) != mover.square) mover = mover_of(survey, options[i]);
        int level = level_in_book(&judge->prior, survey, options[i].move);
        Scale scale = {judge, 0};
        each_feature(survey, &mover, options[i], level, add_weight, &scale);
        total += exponentials[weights[i] = weight_for(scale.sum)];
    }
    return total;
}

#ifdef WITH_BMI
WITH_BMI static float bmi_weigh(const Judge *judge, const Survey *survey, const Option *options, int count,
                                Weight *weights) {
    return weigh(judge, survey, options, count, weights);
}
#endif

float weigh_options(const Judge *judge, const Survey *survey, const Option *options, int count,
                    Weight *weights) {
#ifdef WITH_BMI
    if (has_bmi()) return bmi_weigh(judge, survey, options, count, weights);
#endif
    return weigh(judge, survey, options, count, weights);
}

float log_share(Weight weight, float total, int count) {
    return logf((1 - SURPRISE) * exponentials[weight] / total + SURPRISE / (float)count);
}

void judge_options(const Prior *prior, const Board *board, History history, const Option *options, int count,
                   float *scores) {
    Survey survey;
    survey_position(&survey, board, history);
    Weight weights[MAX_MOVES];
    float total = 0;
    for (int i = 0; i < count; i++) {
        uint32_t features[FEATURES];
        list_features(&survey, options[i], level_in_book(prior, &survey, options[i].move), features);
        int sum = 0;
        for (int f = 0; f < FEATURES; f++) sum += prior->weights[features[f]];
        total += exponentials[weights[i] = weight_for(sum)];
    }
    for (int i = 0; i < count; i++) scores[i] = log_share(weights[i], total, count);
}
