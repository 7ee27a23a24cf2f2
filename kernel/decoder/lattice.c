/* The likeliest game in a lattice, and each move's probability by the forward-backward algorithm. */
#include <math.h>

#include "decode.h"

enum { DRIFT = 4 }; /* plies by which readings of one cell may be out of step */

typedef struct {
    const State *states;
    const Edge *edges;
    const int32_t *first_edge;
    int plies;
    float *through; /* for each edge, the probability that the game takes it */
    float *ends;    /* for each state, that the game stops there */
} Odds;

static void weigh(Odds *odds, int state_count, double best, float *visits) {
    double total = 0;
    for (int i = 0; i < state_count; i++) total += exp(odds->states[i].total + odds->states[i].ending - best);
    for (int i = 0; i < state_count; i++)
        visits[i] = odds->ends[i] =
            (float)(exp(odds->states[i].total + odds->states[i].ending - best) / total);
    for (int i = odds->first_edge[odds->plies]; i--;) {
        const Edge *edge = &odds->edges[i];
        double share = odds->states[edge->from].total + edge->score - odds->states[edge->to].total;
        odds->through[i] = visits[edge->to] > 1e-12f ? (float)(visits[edge->to] * exp(share)) : 0;
        visits[edge->from] += odds->through[i];
    }
}

static bool reads_same_cell(const Edge *edge, const Step *step) {
    for (int c = 0; c < MAX_COPIES; c++)
        if (edge->cell[c] != NO_CELL && edge->cell[c] == step->cell[c]) return true;
    return false;
}

static void rank_choice(Step *step, Choice choice) {
    for (int i = 0; i < ALTERNATIVES; i++)
        if (choice.probability > step->others[i].probability) {
            Choice displaced = step->others[i];
            step->others[i] = choice;
            choice = displaced;
        }
}

/* `state` is where the likeliest game stands before this ply. */
static void judge_step(const Odds *odds, int ply, int32_t state, Step *step, float *by_move) {
    int from = odds->first_edge[ply], to = odds->first_edge[ply + 1];
    for (int i = from; i < to; i++) {
        const Edge *edge = &odds->edges[i];
        by_move[edge->move] += odds->through[i];
        if (edge->from == state && edge->move != step->move) step->fork += odds->through[i];
    }
    if (step->move) step->fork += odds->ends[state];
    step->probability = by_move[step->move];
    int first = odds->first_edge[ply > DRIFT ? ply - DRIFT : 0];
    int last = odds->first_edge[ply + DRIFT + 1 < odds->plies ? ply + DRIFT + 1 : odds->plies];
    for (int i = first; i < last; i++)
        if (odds->edges[i].move == step->move && (i < from || i >= to) &&
            reads_same_cell(&odds->edges[i], step))
            step->probability += odds->through[i];
    if (!step->move) step->probability = 1 - step->fork;
    step->probability = fmaxf(0, fminf(step->probability, 1));
    /* Only moves that are legal after the chosen ones can be offered. */
    for (int i = from; i < to; i++) {
        Move move = odds->edges[i].move;
        if (odds->edges[i].from != state || move == step->move || !by_move[move]) continue;
        rank_choice(step, (Choice){move, fminf(by_move[move], 1)});
        by_move[move] = 0;
    }
    for (int i = from; i < to; i++) by_move[odds->edges[i].move] = 0;
}

bool read_lattice(const Lattice *lattice, Solution *solution) {
    Odds odds = {(const State *)lattice->states.data,
                 (const Edge *)lattice->edges.data,
                 (const int32_t *)lattice->first_edge.data,
                 (int)(lattice->first_edge.length / sizeof(int32_t)) - 1,
                 NULL,
                 NULL};
    int state_count = (int)(lattice->states.length / sizeof(State)), last = 0;
    const State *states = odds.states;
    for (int i = 0; i < state_count; i++)
        if (states[i].total + states[i].ending >= states[last].total + states[last].ending) last = i;
    solution->score = states[last].total + states[last].ending;
    if (!(solution->found = solution->score > -1e29)) return true;

    size_t edge_count = (size_t)odds.first_edge[odds.plies];
    int length = 0;
    for (int at = last; states[at].best_edge >= 0; at = odds.edges[states[at].best_edge].from) length++;
    float *floats = calloc(edge_count + 2 * (size_t)state_count + (1 << 15), sizeof(float));
    if (!floats || !buffer_reserve(&solution->steps, (size_t)(length + 1) * sizeof(Step)))
        return free(floats), false;
    odds.through = floats;
    odds.ends = odds.through + edge_count;
    float *visits = odds.ends + state_count, *by_move = visits + state_count;
    weigh(&odds, state_count, solution->score, visits);

    Step *steps = (Step *)solution->steps.data;
    solution->steps.length = (size_t)(length + 1) * sizeof(Step);
    steps[length] = (Step){.cell = {NO_CELL, NO_CELL}, .rank = (float)solution->score};
    judge_step(&odds, length, last, &steps[length], by_move);
    for (int ply = length, at = last; ply--;) {
        const Edge *edge = &odds.edges[states[at].best_edge];
        steps[ply] = (Step){.move = edge->move,
                            .cell = {edge->cell[0], edge->cell[1]},
                            .fit = {edge->fit[0], edge->fit[1]},
                            .prior = edge->prior,
                            .rank = states[at].rank};
        judge_step(&odds, ply, at = edge->from, &steps[ply], by_move);
    }
    free(floats);
    return true;
}
