/* Fits the move prior by Adagrad on the softmax over legal moves; train.py builds and runs it.
   usage: fit GAMES OUTPUT EPOCHS, where GAMES has one game a line in UCI. Every 50th is held out. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "decoder/prior.h"

enum { COUNT_SLOTS = 1 << 23, HELD_OUT_EVERY = 50, FEWEST_BOOK_GAMES = 2 };
static const float RATE = 0.09f, FIRST_SQUARES = 1.0f, DECAY = 0.002f;

typedef struct {
    uint64_t key;
    uint32_t games;
} Count;

static Count counts[COUNT_SLOTS];
static size_t counted;
static struct {
    float value, squares;
} weights[WEIGHTS];
static Prior prior;

static Count *count_of(uint64_t key) {
    size_t at = key % COUNT_SLOTS;
    while (counts[at].games && counts[at].key != key) at = (at + 1) % COUNT_SLOTS;
    return &counts[at];
}

static int level_of(uint32_t games) { return games < FEWEST_BOOK_GAMES ? 0 : book_level(games); }

/* Leaves the move played out of its own book count, or the book would look surer than it is. */
static void learn(const Survey *survey, const Option *options, int count, int played) {
    static uint32_t features[MAX_MOVES][FEATURES];
    float odds[MAX_MOVES], total = 0;
    for (int m = 0; m < count; m++) {
        uint32_t games = survey->hash ? count_of(book_key(survey, options[m].move))->games : 0;
        list_features(survey, options[m], level_of(games - (games && m == played)), features[m]);
        float sum = 0;
        for (int k = 0; k < FEATURES; k++) sum += weights[features[m][k]].value;
        total += odds[m] = expf(sum);
    }
    for (int m = 0; m < count; m++) {
        float error = odds[m] / total - (float)(m == played);
        for (int k = 0; k < FEATURES; k++) {
            float *value = &weights[features[m][k]].value, *squares = &weights[features[m][k]].squares;
            float gradient = error + DECAY * fabsf(error) * *value;
            *squares += gradient * gradient;
            *value -= RATE * gradient / sqrtf(*squares + FIRST_SQUARES);
        }
    }
}

typedef enum { COUNT, LEARN, TEST } Pass;
static double loss, hits, tested;

static void visit(const char *line, Pass pass) {
    Board board = initial_board;
    History history = {0};
    Option options[MAX_MOVES];
    for (size_t length; (length = strcspn(line, " \n")); line += length + (line[length] == ' ')) {
        int count = list_options(&board, options), played = 0;
        char uci[8];
        while (played < count &&
               ((size_t)(write_uci(options[played].move, uci) - uci) != length || memcmp(uci, line, length)))
            played++;
        if (played == count || (pass == COUNT && board.fullmove > BOOK_MOVES)) return;
        Survey survey;
        survey_position(&survey, &board, history);
        if (pass == COUNT) {
            uint64_t key = book_key(&survey, options[played].move);
            Count *slot = count_of(key);
            if (slot->games || ++counted < COUNT_SLOTS / 2) *slot = (Count){key, slot->games + 1};
        } else if (pass == LEARN) {
            learn(&survey, options, count, played);
        } else {
            float scores[MAX_MOVES];
            judge_options(&prior, &board, history, options, count, scores);
            int best = 0;
            for (int m = 0; m < count; m++) best = scores[m] > scores[best] ? m : best;
            loss -= scores[played], hits += best == played, tested++;
        }
        history = history_after(history, options[played]);
        play(&board, options[played].move);
    }
}

static void run(FILE *games, Pass pass) {
    static char line[6 * MAX_PLIES + 2];
    rewind(games);
    for (int number = 1; fgets(line, sizeof line, games); number++)
        if ((number % HELD_OUT_EVERY == 0) == (pass == TEST)) visit(line, pass);
}

/* The commonest moves first, until the table is three quarters full. */
static void fill_book(void) {
    int room = BOOK_SLOTS * 3 / 4;
    for (int level = 60; level > 0; level--)
        for (const Count *count = counts; count < counts + COUNT_SLOTS && room; count++) {
            if (!count->games || level_of(count->games) != level) continue;
            size_t at = count->key % BOOK_SLOTS;
            while (prior.book[at][0]) at = (at + 1) % BOOK_SLOTS;
            prior.book[at][0] = (uint8_t)level;
            for (int i = 0; i < 3; i++) prior.book[at][1 + i] = (uint8_t)(count->key >> (40 + 8 * i));
            room--;
        }
}

int main(int argc, char **argv) {
    FILE *games = argc == 4 ? fopen(argv[1], "r") : NULL, *out = games ? fopen(argv[2], "wb") : NULL;
    if (!out) return fputs("usage: fit GAMES OUTPUT EPOCHS\n", stderr), 2;
    board_init();
    prior_init();
    run(games, COUNT);
    fill_book();
    for (int epoch = 1; epoch <= atoi(argv[3]); epoch++) {
        run(games, LEARN);
        for (int i = 0; i < WEIGHTS; i++)
            prior.weights[i] = (int8_t)lrintf(fminf(fmaxf(weights[i].value * WEIGHT_SCALE, -127), 127));
        loss = hits = tested = 0;
        run(games, TEST);
        printf("epoch %d: %.0f held-out moves, %.3f nats a move, %.1f%% ranked first\n", epoch, tested,
               loss / fmax(tested, 1), 100 * hits / fmax(tested, 1));
    }
    return fwrite(&prior, sizeof prior, 1, out) != 1 || fclose(out);
}
