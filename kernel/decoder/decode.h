/* The decoder's inner loop: a beam over (position, ply, place in each copy) that merges equal
   states into a lattice, from which come the likeliest game and how sure each move is. */
#ifndef MOVETEXT_DECODE_H
#define MOVETEXT_DECODE_H

#include "../base/buffer.h"
#include "evidence.h"
#include "recall.h"

enum { MAX_COPIES = 2, ALTERNATIVES = 5, NO_CELL = -1 };

typedef struct {
    int ply;                 /* from 0 */
    const Meaning *meanings; /* none: the game ends before this ply */
    int meaning_count;
} Pin;

typedef struct {
    Board start;
    Copy copies[MAX_COPIES];
    int copy_count;
    const Pin *pins;
    int pin_count;
    const Judge *prior; /* NULL: all moves are equally likely */
    float prior_weight, margin;
    const float *floors; /* for each ply that has one: states that rank lower are dropped */
    int floor_count;
    int width;
    int64_t budget; /* in states */
    Recall *recall; /* fresh, or from searches of the same copies */
} Problem;

typedef struct {
    Move move;
    float probability;
} Choice;

/* One ply of the likeliest game. A last step, with a null move, stands for its end. */
typedef struct {
    Move move;
    int cell[MAX_COPIES];
    float fit[MAX_COPIES]; /* how far the cell's score for this move falls short of its best */
    float prior;
    float rank;        /* of the state after the move: its score, and the most that the later cells may add */
    float probability; /* that this move belongs here, even if earlier plies are miscounted */
    float fork;        /* that the game is as chosen up to here, and then is not */
    Choice others[ALTERNATIVES];
} Step;

typedef struct {
    Buffer steps;
    double score;
    bool found, crowded /* the beam dropped states within the margin */, exhausted /* the budget */;
} Solution;

bool decode(const Problem *problem, Solution *solution); /* false if memory ran out */

/* The lattice. States and edges are stored ply by ply. */
typedef struct {
    double best, total; /* log-scores of the best path here, and of all paths */
    float rank;
    float ending; /* the score of stopping here */
    int32_t best_edge;
    uint16_t next_cell[MAX_COPIES];
} State;

typedef struct {
    int32_t from, to;
    float score, prior, fit[MAX_COPIES];
    int16_t cell[MAX_COPIES];
    Move move;
} Edge;

typedef struct {
    Buffer states, edges;
    Buffer first_edge; /* int32_t for each ply, then the total */
} Lattice;

bool read_lattice(const Lattice *lattice, Solution *solution);

#endif
