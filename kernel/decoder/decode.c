#include "decode.h"

#include <math.h>

#include "ink.h"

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
    uint64_t hash /* of the board */, key;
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
    struct Fan *fan;
    Inkwell *inkwell;
    struct {
        float swap, skip_ply, skip_pair[2], stop;
    } costs[MAX_COPIES];
    int node_count, candidate_count, last_pinned_ply;
    double cutoff, top;
    bool names_wings;
} Search;

static State *state_of(const Search *search, int32_t index) {
    return (State *)search->lattice.states.data + index;
}

/* Unlike fmax, this compiles to one instruction. */
HOT double larger(double a, double b) { return a > b ? a : b; }

static double log_add(double a, double b) {
    return a <= IMPOSSIBLE ? b : larger(a, b) + log1p(exp(-fabs(a - b)));
}

static void survey_copy(Search *search, int c) {
    const Copy *copy = &search->problem->copies[c];
    float *best = search->best[c], *tail = search->tail[c], *hope = search->hope[c];
    float share = TYPICAL_PRIOR * search->problem->prior_weight / (float)search->problem->copy_count;
    const Habits *habits = &copy->habits;
    search->costs[c].swap = logf(habits->swaps_columns);
    search->costs[c].skip_ply = logf(habits->skips_ply);
    search->costs[c].skip_pair[WHITE] = logf(habits->skips_pair);
    search->costs[c].skip_pair[BLACK] = logf(habits->skips_pair * 0.2f);
    search->costs[c].stop = logf(habits->stops_early);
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
            ways[count++] = (Way){at + 1, at, SWAPPED, search->costs[c].swap, 0};
        if (at < copy->count) {
            ways[count++] = (Way){NO_CELL, at, IN_STEP, search->costs[c].skip_ply, 0};
            ways[count++] = (Way){NO_CELL, at, IN_GAP, search->costs[c].skip_pair[!white], 0};
        }
        ways[count++] = (Way){NO_CELL, copy->count, ENDED, search->tail[c][at] + search->costs[c].stop, 0};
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
    search->cutoff = larger(search->cutoff, all[keep].rank);
}

static void offer(Search *search, const Candidate *candidate) {
    if (candidate->rank <= search->cutoff) return;
    search->top = larger(search->top, candidate->rank);
    search->cutoff = larger(search->cutoff, search->top - search->problem->margin);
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

/* A node's legal moves, and the ways in which each copy may go on. */
typedef struct Fan {
    const Node *node;
    double base;
    Way ways[MAX_COPIES][MAX_WAYS];
    int way_counts[MAX_COPIES], count;
    Option options[MAX_MOVES];
    uint32_t keys[MAX_MOVES];
    float fits[MAX_COPIES][MAX_WAYS][MAX_MOVES], tops[MAX_COPIES][MAX_MOVES];
    /* The prior is worked out only once some move needs it. */
    Survey survey;
    Weight weights[MAX_MOVES];
    float total;
    bool totalled, weighed;
} Fan;

/* Returns false if no way can reach the beam. */
static bool open_ways(const Search *search, Fan *fan) {
    float most[MAX_COPIES] = {0, 0};
    fan->ways[1][0] = (Way){NO_CELL, 0, ENDED, 0, 0};
    fan->way_counts[1] = 1;
    for (int c = 0; c < search->problem->copy_count; c++) {
        fan->way_counts[c] = list_ways(search, c, fan->node, fan->ways[c]);
        most[c] = IMPOSSIBLE;
        for (int w = 0; w < fan->way_counts[c]; w++) most[c] = (float)larger(most[c], fan->ways[c][w].hope);
    }
    for (int c = 0; c < MAX_COPIES; c++) {
        int kept = 0;
        for (const Way *way = fan->ways[c]; way < fan->ways[c] + fan->way_counts[c]; way++)
            if (fan->base + way->hope + most[!c] > search->cutoff) fan->ways[c][kept++] = *way;
        if (!(fan->way_counts[c] = kept)) return false;
    }
    return true;
}

/* A piece that has wings started on just one of them. */
HOT uint32_t wing_code(int wings) { return (uint32_t)wings >> 1; }

/* A move's key holds all that a cell's score depends on. */
static void list_moves(const Search *search, Fan *fan) {
    const Board *board = &fan->node->board;
    uint32_t side = (uint32_t)board->turn;
    fan->count = list_options(board, fan->options);
    for (int m = 0; m < fan->count; m++) {
        Option option = fan->options[m];
        fan->keys[m] =
            option.move |
            (uint32_t)(option.piece << 15 | option.victim << 18 | option.check << 21 | option.origin << 22) |
            side << 24;
        if (!search->names_wings) continue;
        Sight sight = sight_of(board, fan->node->queenside, option);
        fan->keys[m] |= wing_code(sight.wing) << 25 | wing_code(sight.victim_wing) << 28;
    }
}

HOT Sight sight_at(const Search *search, const Fan *fan, int m) {
    const Node *node = fan->node;
    if (search->names_wings) return sight_of(&node->board, node->queenside, fan->options[m]);
    return (Sight){fan->options[m], (uint8_t)node->board.turn, 0, 0};
}

static void fit_way(Search *search, Fan *fan, int c, int w, float least) {
    const Problem *problem = search->problem;
    const Copy *copy = &problem->copies[c];
    const Way *way = &fan->ways[c][w];
    float *fits = fan->fits[c][w], *tops = fan->tops[c];
    if (way->cell == NO_CELL) memset(fits, 0, (size_t)fan->count * sizeof *fits);
    if (way->cell != NO_CELL) {
        int id = c * problem->copies[0].count + way->cell;
        Scores *scores = &problem->recall->cells[id];
        float best = search->best[c][way->cell];
        for (int m = 0; m < fan->count; m++) {
            const struct Score *known = scores->slots ? score_slot(scores, fan->keys[m]) : NULL;
            float score = known ? known->value : 0;
            if (RARELY(!known || !known->key)) {
                score = cell_score(&copy->cells[way->cell], (uint32_t)id, &copy->habits,
                                   sight_at(search, fan, m), search->inkwell);
                add_score(scores, fan->keys[m], score);
            }
            fits[m] = score - best < least ? least : score - best;
        }
    }
    for (int m = 0; m < fan->count; m++)
        tops[m] = way->hope + fits[m] > tops[m] ? way->hope + fits[m] : tops[m];
}

static void recall_or_weigh(const Problem *problem, Fan *fan) {
    const Node *node = fan->node;
    Buffer *kept = &problem->recall->weights;
    size_t size = (size_t)fan->count * sizeof(Weight);
    uint64_t key = situation_key(&node->board, node->hash, node->history);
    Situation *known = &problem->recall->situations[key % SITUATION_SLOTS];
    bool fresh = known->key != (uint32_t)(key >> 32 | 1);
    fan->weighed = fresh || known->weights >= size;
    if (fresh || !fan->weighed) survey_position(&fan->survey, &node->board, node->history);
    if (fresh) {
        float total = weigh_options(problem->prior, &fan->survey, fan->options, fan->count, fan->weights);
        bool room = kept->length < MOST_WEIGHT_BYTES && buffer_reserve(kept, size);
        if (room) buffer_add(kept, fan->weights, size);
        *known = (Situation){(uint32_t)(key >> 32 | 1), total, room ? (uint32_t)kept->length : 0};
    } else if (fan->weighed) {
        memcpy(fan->weights, kept->data + known->weights - size, size);
    }
    fan->total = known->total;
    fan->totalled = true;
}

static float prior_of(const Search *search, Fan *fan, int m) {
    const Problem *problem = search->problem;
    if (!problem->prior) return 0;
    if (!fan->totalled) recall_or_weigh(problem, fan);
    if (!fan->weighed) weigh_options(problem->prior, &fan->survey, fan->options + m, 1, fan->weights + m);
    return log_share(fan->weights[m], fan->total, fan->count) * problem->prior_weight;
}

static void offer_move(Search *search, const Fan *fan, int m, float prior, bool may_end) {
    for (int a = 0; a < fan->way_counts[0]; a++)
        for (int b = 0; b < fan->way_counts[1]; b++) {
            const Way *pair[] = {&fan->ways[0][a], &fan->ways[1][b]};
            float fits[] = {fan->fits[0][a][m], fan->fits[1][b][m]};
            double rank = fan->base + prior + pair[0]->hope + fits[0] + pair[1]->hope + fits[1];
            if (!(rank > search->cutoff) || (pair[0]->mode == ENDED && pair[1]->mode == ENDED && may_end))
                continue;
            Candidate candidate = {.rank = rank,
                                   .node = (int32_t)(fan->node - search->nodes),
                                   .score = prior,
                                   .prior = prior,
                                   .fit = {fits[0], fits[1]},
                                   .option = fan->options[m]};
            for (int c = 0; c < MAX_COPIES; c++) {
                candidate.cell[c] = (int16_t)pair[c]->cell;
                candidate.next[c] = (uint16_t)pair[c]->next;
                candidate.mode[c] = (uint8_t)pair[c]->mode;
                candidate.score += pair[c]->score;
                if (pair[c]->cell != NO_CELL) candidate.score += fits[c] + search->best[c][pair[c]->cell];
            }
            offer(search, &candidate);
        }
}

static void expand(Search *search, const Node *node, int ply, const Pin *pin) {
    Fan *fan = search->fan;
    fan->node = node;
    fan->base = state_of(search, node->state)->total;
    fan->totalled = false;
    if (!open_ways(search, fan)) return;
    list_moves(search, fan);
    for (int c = 0; c < MAX_COPIES; c++) {
        for (int m = 0; m < fan->count; m++) fan->tops[c][m] = IMPOSSIBLE;
        for (int w = 0; w < fan->way_counts[c]; w++) fit_way(search, fan, c, w, pin ? OVERRULED : -INFINITY);
    }
    for (int m = 0; m < fan->count; m++) {
        if (!(fan->base + fan->tops[0][m] + fan->tops[1][m] > search->cutoff)) continue;
        if (pin && !pin_allows(pin, sight_at(search, fan, m))) continue;
        offer_move(search, fan, m, prior_of(search, fan, m), ply > search->last_pinned_ply);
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
                     0,
                     {candidate->mode[0], candidate->mode[1]}};
        play(&next.board, candidate->option.move);
        next.key = mix(next.hash = board_hash(&next.board), (uint64_t)candidate->next[0] << 32 |
                                                                (uint64_t)candidate->next[1] << 16 |
                                                                (uint64_t)(next.mode[0] << 8 | next.mode[1]));
        size_t slot = next.key & (slots - 1);
        while (search->merged[slot] && search->next_nodes[search->merged[slot] - 1].key != next.key)
            slot = (slot + 1) & (slots - 1);
        if (!search->merged[slot]) {
            State fresh = {IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE,
                           IMPOSSIBLE, -1,         {candidate->next[0], candidate->next[1]}};
            next.state = (int32_t)(lattice->states.length / sizeof(State));
            buffer_add(&lattice->states, &fresh, sizeof fresh);
            search->next_nodes[count] = next;
            search->merged[slot] = ++count;
        }
        Node *node = &search->next_nodes[search->merged[slot] - 1];
        State *from = state_of(search, parent->state), *to = state_of(search, node->state);
        to->rank = (float)larger(to->rank, candidate->rank);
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
        best = larger(best, state->total + state->ending);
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
    State start = {0, 0, 0, IMPOSSIBLE, -1, {0, 0}};
    buffer_add(&lattice->states, &start, sizeof start);
    if (lattice->states.failed) return false;
    search->nodes[0] = (Node){.board = problem->start,
                              .hash = board_hash(&problem->start),
                              .queenside = queenside_at_start(&problem->start)};
    search->node_count = 1;
    double best_game = IMPOSSIBLE;
    for (int ply = 0; search->node_count; ply++) {
        buffer_add_int(&lattice->first_edge, (int32_t)(lattice->edges.length / sizeof(Edge)));
        best_game = larger(best_game, close_ply(search, ply > search->last_pinned_ply, ply == forced_end));
        search->solution->exhausted = (int64_t)(lattice->states.length / sizeof(State)) > problem->budget;
        if (ply == forced_end || ply == MAX_PLIES || search->solution->exhausted) break;
        search->candidate_count = 0;
        search->top = IMPOSSIBLE;
        search->cutoff = larger(best_game - problem->margin, IMPOSSIBLE / 2);
        if (ply < problem->floor_count) search->cutoff = larger(search->cutoff, problem->floors[ply]);
        const Pin *pin = pin_at(problem, ply);
        for (int i = 0; i < search->node_count; i++)
            expand(search, search->nodes + search->order[i].node, ply, pin);
        keep_best(search, problem->width);
        if (!advance(search)) return false;
    }
    buffer_add_int(&lattice->first_edge, (int32_t)(lattice->edges.length / sizeof(Edge)));
    return !lattice->first_edge.failed && read_lattice(lattice, search->solution);
}

static int most_frames(const Problem *problem) {
    int most = 0;
    for (const Copy *copy = problem->copies; copy < problem->copies + problem->copy_count; copy++)
        for (int i = 0; i < copy->count; i++)
            if (copy->cells[i].frame_count > most) most = copy->cells[i].frame_count;
    return most;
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
        search.fan = malloc(sizeof(Fan)),
        search.inkwell = new_inkwell(most_frames(problem)),
    };
    enum { BLOCKS = sizeof blocks / sizeof *blocks };
    Recall *recall = problem->recall;
    if (!recall->cells && (recall->cells = calloc(cells, sizeof *recall->cells))) recall->cell_count = cells;
    bool done = recall->cell_count == cells;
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
