/* How likely people are to play each legal move: a linear model over hashed features. */
#ifndef MOVETEXT_PRIOR_H
#define MOVETEXT_PRIOR_H

#include "../rules/spelling.h"

enum { WEIGHT_BITS = 20, WEIGHTS = 1 << WEIGHT_BITS, WEIGHT_SCALE = 24, FEATURES = 22 };
enum { BOOK_SLOTS = 1 << 17, BOOK_MOVES = 14 };

/* The layout of prior.bin, once unpacked. A book slot is a level, then three bytes of signature. */
typedef struct {
    int8_t weights[WEIGHTS];
    uint8_t book[BOOK_SLOTS][4];
} Prior;

/* A prior with a table for each feature: hashing scatters the weights that one position needs all over
 * memory. */
typedef struct {
    Prior prior;
    int8_t arranged[3 << 18];
} Judge;

/* The opponent's last move, then the mover's own. */
typedef struct {
    Move move[2];
    uint8_t piece[2], victim[2];
} History;

/* A legal move, with all that its spelling or its features depend on. */
typedef struct {
    Move move;
    uint8_t piece, victim, check, origin; /* origin: the NEEDS_ bits */
} Option;

/* What the features need to know of a position, worked out once for all its moves. */
typedef struct {
    const Board *board;
    History history;
    Squares enemy_reach[KING + 1]; /* by the cheapest attacker up to this kind */
    Squares ours_once, ours_twice, theirs_twice, last_reach;
    Squares worth_at_least[4]; /* a pawn, a minor piece, a rook, a queen */
    Squares pawns[2];          /* the mover's and the other side's, as White would see them */
    uint64_t hash;
    int kings[2]; /* likewise, on the real board */
    int phase, at_risk;
} Survey;

int list_options(const Board *board, Option *options);
History history_after(History history, Option option);
void survey_position(Survey *survey, const Board *board, History history);
void list_features(const Survey *survey, Option option, int book_level, uint32_t *features);
uint64_t book_key(const Survey *survey, Move move);
int book_level(uint32_t games);
void prior_init(void);
void arrange_weights(Judge *judge); /* from its prior */
/* All that the prior knows of a position. */
uint64_t situation_key(const Board *board, uint64_t hash, History history);
typedef uint16_t Weight; /* on a logarithmic scale */
/* Sets each option's weight, and returns their sum on a plain scale. */
float weigh_options(const Judge *judge, const Survey *survey, const Option *options, int count,
                    Weight *weights);
/* The log-probability of one of `count` moves. */
float log_share(Weight weight, float total, int count);
/* Sets the log-probability of each option, slowly: for weights that are still being fitted. */
void judge_options(const Prior *prior, const Board *board, History history, const Option *options, int count,
                   float *scores);

#endif
