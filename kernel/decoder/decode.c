#include "decode.h"

#include <math.h>

/* What a move costs under the prior, on average. It makes states that have read different numbers
   of cells comparable. */
static const float TYPICAL_PRIOR = -2.2f;
/* The most that a cell can object to a pinned move: the user has looked at it. */
static const float OVERRULED = -4;
static const float IMPOSSIBLE = -1e30f;

typedef enum {
    IN_STEP,
    SWAPPED /* White's move stood in Black's cell */,
    IN_GAP /* of a pair */,
    ENDED
} Mode;

/* One way for a copy to account for the next ply. */
typedef struct {
    int cell, next;
    Mode mode;
    float score, hope; /* hope: the most that this and all later cells may add */
} Way;
enum { MAX_WAYS = 10, MAX_SKIPS = 3 };

/* A state of the current ply, with what only the search needs. */
typedef struct {
    Board board;
    Squares queenside;
    History history;
    uint64_t key;
    int32_t state;
    uint8_t mode[MAX_COPIES];
} Node;

typedef struct {
    double rank;
    int32_t node;
    float score, prior, fit[MAX_COPIES];
    Option option;
    int16_t cell[MAX_COPIES];
    uint16_t next[MAX_COPIES];
    uint8_t mode[MAX_COPIES];
} Candidate;

typedef struct {
    double rank;
    int32_t node;
} Ranked;

typedef struct {
    const Problem *problem;
    Solution *solution;
    Lattice lattice;
    float *best[MAX_COPIES], *tail[MAX_COPIES], *hope[MAX_COPIES]; /* for each cell */
    Node *nodes, *next_nodes;
    Ranked *order;
    Candidate *candidates;
    int32_t *merged;
    Memo *memo;
    int node_count, candidate_count, last_pinned_ply;
    double cutoff, top;
    bool names_wings;
} Search;

static State *state_of(const Search *search, int32_t index) {
    return (State *)search->lattice.states.data + index;
}

static double log_add(double a, double b) { return fmax(a, b) + log1p(exp(-fabs(a - b))); }

static void survey_copy(Search *search, int c) {
    const Copy *copy = &search->problem->copies[c];
    float *best = search->best[c], *tail = search->tail[c], *hope = search->hope[c];
    float share = TYPICAL_PRIOR * search->problem->prior_weight / (float)search->problem->copy_count;
    tail[copy->count] = hope[copy->count] = 0;
    for (int i = copy->count; i--;) {
        best[i] = cell_best_score(&copy->cells[i]);
        for (int m = 0; m < copy->cells[i].meaning_count; m++)
            search->names_wings |=
                copy->cells[i].meanings[m].written.wing || copy->cells[i].meanings[m].written.victim_wing;
        tail[i] = tail[i + 1] + copy->cells[i].after_end;
        hope[i] = fmaxf(tail[i], hope[i + 1] + fmaxf(best[i] + share, copy->cells[i].skip));
    }
}

static int list_ways(const Search *search, int c, const Node *node, Way *ways) {
    const Copy *copy = &search->problem->copies[c];
    const Habits *habits = &copy->habits;
    int at = state_of(search, node->state)->next_cell[c], count = 0;
    bool white = node->board.turn == WHITE;
    if (node->mode[c] == SWAPPED) {
        ways[count++] = (Way){at, at + 2, IN_STEP, 0, 0};
    } else if (node->mode[c] != IN_STEP) {
        ways[count++] = (Way){NO_CELL, at, node->mode[c] == ENDED ? ENDED : IN_STEP, 0, 0};
    } else {
        float skipped = 0;
        for (int i = at, doubtful = 0; i < copy->count && doubtful < MAX_SKIPS && count < 5 && skipped > -40;
             i++) {
            /* A cell that is plainly empty is no way to read a later ply. */
            bool empty = copy->cells[i].skip > search->best[c][i] + 3;
            if (i == at || !empty) ways[count++] = (Way){i, i + 1, IN_STEP, skipped, 0};
            doubtful += !empty;
            skipped += copy->cells[i].skip;
        }
        if (at + 2 < copy->count)
            ways[count++] = (Way){at + 2, at + 3, IN_STEP, copy->cells[at].skip_pair, 0};
        if (at + 1 < copy->count && white)
            ways[count++] = (Way){at + 1, at, SWAPPED, logf(habits->swaps_columns), 0};
        if (at < copy->count) {
            ways[count++] = (Way){NO_CELL, at, IN_STEP, logf(habits->skips_ply), 0};
            ways[count++] = (Way){NO_CELL, at, IN_GAP, logf(habits->skips_pair * (white ? 1 : 0.2f)), 0};
        }
        ways[count++] =
            (Way){NO_CELL, copy->count, ENDED, search->tail[c][at] + logf(habits->stops_early), 0};
    }
    for (Way *way = ways; way < ways + count; way++) {
        const float *best = search->best[c], *hope = search->hope[c];
        way->hope =
            way->mode == SWAPPED ? hope[at + 2] + fminf(best[at], hope[at] - hope[at + 1]) : hope[way->next];
        /* The gap's second ply has yet to pay for its move. */
        if (way->mode == IN_GAP) way->hope += TYPICAL_PRIOR / (float)search->problem->copy_count;
        way->hope += way->score + (way->cell == NO_CELL ? 0 : best[way->cell]);
    }
    return count;
}

/* Moves the best candidates to the front, and drops the rest. */
static void keep_best(Search *search, int keep) {
    if (search->candidate_count <= keep) return;
    Candidate *all = search->candidates;
    for (int low = 0, high = search->candidate_count - 1; low < high;) {
        double pivot = all[(low + high) / 2].rank;
        int i = low, j = high;
        while (i <= j) {
            while (all[i].rank > pivot) i++;
            while (all[j].rank < pivot) j--;
            if (i > j) break;
            Candidate swap = all[i];
            all[i++] = all[j];
            all[j--] = swap;
        }
        if (keep <= j)
            high = j;
        else if (keep >= i)
            low = i;
        else
            break;
    }
    search->candidate_count = keep;
    search->solution->crowded |= all[keep].rank > search->top - search->problem->margin;
    search->cutoff = fmax(search->cutoff, all[keep].rank);
}

static void offer(Search *search, const Candidate *candidate) {
    if (candidate->rank <= search->cutoff) return;
    search->top = fmax(search->top, candidate->rank);
    search->cutoff = fmax(search->cutoff, search->top - search->problem->margin);
    search->candidates[search->candidate_count++] = *candidate;
    if (search->candidate_count == 2 * search->problem->width) keep_best(search, search->problem->width);
}

static const Pin *pin_at(const Problem *problem, int ply) {
    for (int i = 0; i < problem->pin_count; i++)
        if (problem->pins[i].ply == ply) return &problem->pins[i];
    return NULL;
}

static bool pin_allows(const Pin *pin, Sight sight) {
    for (int i = 0; i < pin->meaning_count; i++)
        if (written_fits(&pin->meanings[i].written, sight.side, sight.option.move, sight.option.piece,
                         sight.option.victim))
            return true;
    return false;
}

static void expand(Search *search, int index, int ply, const Pin *pin) {
    const Problem *problem = search->problem;
    const Node *node = &search->nodes[index];
    double base = state_of(search, node->state)->total;
    Way ways[MAX_COPIES][MAX_WAYS] = {[1] = {{NO_CELL, 0, ENDED, 0, 0}}};
    int counts[MAX_COPIES] = {1, 1};
    float most[MAX_COPIES] = {0, 0};
    for (int c = 0; c < problem->copy_count; c++) {
        counts[c] = list_ways(search, c, node, ways[c]);
        most[c] = IMPOSSIBLE;
        for (int w = 0; w < counts[c]; w++) most[c] = fmaxf(most[c], ways[c][w].hope);
    }
    for (int c = 0; c < MAX_COPIES; c++) {
        int kept = 0;
        for (int w = 0; w < counts[c]; w++)
            if (base + ways[c][w].hope + most[!c] > search->cutoff) ways[c][kept++] = ways[c][w];
        if (!(counts[c] = kept)) return;
    }

    Option options[MAX_MOVES];
    float priors[MAX_MOVES];
    int count = list_options(&node->board, options);
    bool judged = false;
    for (int m = 0; m < count; m++) {
        Sight sight = {options[m], (uint8_t)node->board.turn, 0, 0};
        if (search->names_wings) sight = sight_of(&node->board, node->queenside, options[m]);
        if (pin && !pin_allows(pin, sight)) continue;
        float fits[MAX_COPIES][MAX_WAYS], top[MAX_COPIES] = {IMPOSSIBLE, IMPOSSIBLE};
        for (int c = 0; c < MAX_COPIES; c++)
            for (int w = 0; w < counts[c]; w++) {
                const Copy *copy = &problem->copies[c];
                int cell = ways[c][w].cell;
                fits[c][w] = cell == NO_CELL
                                 ? 0
                                 : cell_score(&copy->cells[cell], (uint32_t)(cell * MAX_COPIES + c),
                                              &copy->habits, sight, search->memo) -
                                       search->best[c][cell];
                if (pin) fits[c][w] = fmaxf(fits[c][w], OVERRULED);
                if (ways[c][w].hope + fits[c][w] > top[c]) top[c] = ways[c][w].hope + fits[c][w];
            }
        if (!(base + top[0] + top[1] > search->cutoff)) continue;
        if (!judged && problem->prior)
            judge_options(problem->prior, &node->board, node->history, options, count, priors);
        judged = true;
        float prior = problem->prior ? priors[m] * problem->prior_weight : 0;
        for (int a = 0; a < counts[0]; a++)
            for (int b = 0; b < counts[1]; b++) {
                const Way *pair[] = {&ways[0][a], &ways[1][b]};
                double rank = base + prior + pair[0]->hope + fits[0][a] + pair[1]->hope + fits[1][b];
                if (!(rank > search->cutoff)) continue;
                if (pair[0]->mode == ENDED && pair[1]->mode == ENDED && ply > search->last_pinned_ply)
                    continue;
                Candidate candidate = {.rank = rank,
                                       .node = index,
                                       .score = prior,
                                       .prior = prior,
                                       .fit = {fits[0][a], fits[1][b]},
                                       .option = options[m]};
                for (int c = 0; c < MAX_COPIES; c++) {
                    candidate.cell[c] = (int16_t)pair[c]->cell;
                    candidate.next[c] = (uint16_t)pair[c]->next;
                    candidate.mode[c] = (uint8_t)pair[c]->mode;
                    candidate.score += pair[c]->score;
                    if (pair[c]->cell != NO_CELL)
                        candidate.score += candidate.fit[c] + search->best[c][pair[c]->cell];
                }
                offer(search, &candidate);
            }
    }
}

/* Plays the candidates, and merges those that reach one state. */
static bool advance(Search *search) {
    Lattice *lattice = &search->lattice;
    size_t room = (size_t)search->candidate_count;
    if (!buffer_reserve(&lattice->states, room * sizeof(State)) ||
        !buffer_reserve(&lattice->edges, room * sizeof(Edge)))
        return false;
    size_t slots = 4;
    while (slots < 2 * room) slots *= 2;
    memset(search->merged, 0, slots * sizeof *search->merged);
    int count = 0;
    for (const Candidate *candidate = search->candidates; candidate < search->candidates + room;
         candidate++) {
        if (candidate->rank < search->top - search->problem->margin) continue;
        const Node *parent = &search->nodes[candidate->node];
        Node next = {parent->board,
                     queenside_after(parent->queenside, candidate->option.move),
                     history_after(parent->history, candidate->option),
                     0,
                     0,
                     {candidate->mode[0], candidate->mode[1]}};
        play(&next.board, candidate->option.move);
        next.key = mix(board_hash(&next.board), (uint64_t)candidate->next[0] << 32 |
                                                    (uint64_t)candidate->next[1] << 16 |
                                                    (uint64_t)(next.mode[0] << 8 | next.mode[1]));
        size_t slot = next.key & (slots - 1);
        while (search->merged[slot] && search->next_nodes[search->merged[slot] - 1].key != next.key)
            slot = (slot + 1) & (slots - 1);
        if (!search->merged[slot]) {
            State fresh = {IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE, -1, {candidate->next[0], candidate->next[1]}};
            next.state = (int32_t)(lattice->states.length / sizeof(State));
            buffer_add(&lattice->states, &fresh, sizeof fresh);
            search->next_nodes[count] = next;
            search->merged[slot] = ++count;
        }
        Node *node = &search->next_nodes[search->merged[slot] - 1];
        State *from = state_of(search, parent->state), *to = state_of(search, node->state);
        to->total = log_add(to->total, from->total + candidate->score);
        if (from->best + candidate->score > to->best) {
            to->best = from->best + candidate->score;
            to->best_edge = (int32_t)(lattice->edges.length / sizeof(Edge));
            node->history = next.history;
            node->queenside = next.queenside;
        }
        Edge edge = {parent->state,
                     node->state,
                     candidate->score,
                     candidate->prior,
                     {candidate->fit[0], candidate->fit[1]},
                     {candidate->cell[0], candidate->cell[1]},
                     candidate->option.move};
        buffer_add(&lattice->edges, &edge, sizeof edge);
    }
    Node *spent = search->nodes;
    search->nodes = search->next_nodes;
    search->next_nodes = spent;
    search->node_count = count;
    return true;
}

static int by_rank(const void *one, const void *other) {
    const Ranked *a = one, *b = other;
    return a->rank != b->rank ? (a->rank < b->rank ? 1 : -1) : a->node - b->node;
}

/* Ranks the nodes, and scores stopping at each. Returns the best score of a game that stops here. */
static double close_ply(Search *search, bool may_end, bool must_end) {
    double best = IMPOSSIBLE;
    for (int i = 0; i < search->node_count; i++) {
        const Node *node = &search->nodes[i];
        State *state = state_of(search, node->state);
        float hope = 0, ending = 0;
        for (int c = 0; c < search->problem->copy_count; c++) {
            hope += search->hope[c][state->next_cell[c]];
            ending += node->mode[c] == SWAPPED || node->mode[c] == IN_GAP
                          ? IMPOSSIBLE
                          : search->tail[c][state->next_cell[c]];
        }
        /* Where the user ends the game, what follows on the sheet says nothing. */
        if (may_end) state->ending = must_end ? hope : ending;
        best = fmax(best, state->total + state->ending);
        search->order[i] = (Ranked){state->total + hope, i};
    }
    qsort(search->order, (size_t)search->node_count, sizeof *search->order, by_rank);
    return best;
}

static bool run(Search *search) {
    const Problem *problem = search->problem;
    Lattice *lattice = &search->lattice;
    int forced_end = -1;
    search->last_pinned_ply = -1;
    for (const Pin *pin = problem->pins; pin < problem->pins + problem->pin_count; pin++) {
        int last = pin->ply - !pin->meaning_count;
        if (last > search->last_pinned_ply) search->last_pinned_ply = last;
        if (!pin->meaning_count) forced_end = pin->ply;
    }
    State start = {0, 0, IMPOSSIBLE, -1, {0, 0}};
    buffer_add(&lattice->states, &start, sizeof start);
    if (lattice->states.failed) return false;
    search->nodes[0] = (Node){.board = problem->start, .queenside = queenside_at_start(&problem->start)};
    search->node_count = 1;
    double best_game = IMPOSSIBLE;
    for (int ply = 0; search->node_count; ply++) {
        buffer_add_int(&lattice->first_edge, (int32_t)(lattice->edges.length / sizeof(Edge)));
        best_game = fmax(best_game, close_ply(search, ply > search->last_pinned_ply, ply == forced_end));
        search->solution->exhausted = (int64_t)(lattice->states.length / sizeof(State)) > problem->budget;
        if (ply == forced_end || ply == MAX_PLIES || search->solution->exhausted) break;
        search->candidate_count = 0;
        search->top = IMPOSSIBLE;
        search->cutoff = fmax(best_game - problem->margin, IMPOSSIBLE / 2);
        const Pin *pin = pin_at(problem, ply);
        for (int i = 0; i < search->node_count; i++) expand(search, search->order[i].node, ply, pin);
        keep_best(search, problem->width);
        if (!advance(search)) return false;
    }
    buffer_add_int(&lattice->first_edge, (int32_t)(lattice->edges.length / sizeof(Edge)));
    return !lattice->first_edge.failed && read_lattice(lattice, search->solution);
}

bool decode(const Problem *problem, Solution *solution) {
    size_t width = (size_t)problem->width;
    Search search = {.problem = problem, .solution = solution};
    size_t cells = (size_t)problem->copies[0].count + (size_t)problem->copies[1].count + MAX_COPIES;
    float *scores = malloc(3 * cells * sizeof(float));
    void *blocks[] = {
        scores,
        search.nodes = malloc(width * sizeof(Node)),
        search.next_nodes = malloc(width * sizeof(Node)),
        search.order = malloc(width * sizeof(Ranked)),
        search.candidates = malloc(2 * width * sizeof(Candidate)),
        search.merged = malloc((4 * width + 4) * sizeof(int32_t)),
        search.memo = calloc(2, sizeof(Memo)), /* one for moves, one for spellings */
    };
    enum { BLOCKS = sizeof blocks / sizeof *blocks };
    bool done = true;
    for (int i = 0; i < BLOCKS; i++) done &= blocks[i] != NULL;
    for (int c = 0; done && c < problem->copy_count; c++) {
        float **rows[] = {&search.best[c], &search.tail[c], &search.hope[c]};
        for (int i = 0; i < 3; i++, scores += problem->copies[c].count + 1) *rows[i] = scores;
        survey_copy(&search, c);
    }
    done = done && run(&search);
    for (int i = 0; i < BLOCKS; i++) free(blocks[i]);
    free(search.lattice.states.data);
    free(search.lattice.edges.data);
    free(search.lattice.first_edge.data);
    return done;
}
