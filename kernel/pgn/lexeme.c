#include "lexeme.h"

enum { LONGEST_LEXEME = 16 };

static const uint8_t PIECE_OF[256] = {
    ['N'] = KNIGHT, ['B'] = BISHOP, ['R'] = ROOK, ['Q'] = QUEEN, ['K'] = KING};

static bool is_file(uint8_t byte) { return byte >= 'a' && byte <= 'h'; }
static bool is_rank(uint8_t byte) { return byte >= '1' && byte <= '8'; }
static bool is_square(Text at) { return is_file(at[0]) && is_rank(at[1]); }
static bool is_target(Text at) { return is_square(at + (*at == 'x')); }
static bool starts_with(Text at, const char *text) {
    return *at == *text && !strncmp((const char *)at, text, strlen(text));
}
static bool ends_token(uint8_t byte) { return is_space(byte) || byte == ')' || byte == '(' || byte == '{'; }

static Squares origins_of(const Lexeme *san, int side) {
    if (san->piece != PAWN || san->if_capture) return attacks_of(san->piece, !side, san->to, 0);
    Squares target = side == WHITE ? bit(san->to) : flip_ranks(bit(san->to));
    Squares behind = target >> 8 | (target & RANK_1 << 24) >> 16;
    return side == WHITE ? behind : flip_ranks(behind);
}

/* Each reader returns the end of its token, or NULL. */
static Text read_san(Lexeme *lexeme, Text at) {
    bool pawn = !PIECE_OF[*at];
    lexeme->piece = pawn ? PAWN : PIECE_OF[*at++];
    Squares stated = ALL_SQUARES;
    if (is_file(*at) && is_target(at + 1 + is_rank(at[1]))) stated &= file_of(*at++ - 'a');
    if (is_rank(*at) && !pawn) stated &= rank_of(8 * (*at++ - '1'));
    bool capture = *at == 'x';
    lexeme->if_capture = capture ? -1 : 0;
    at += capture;
    if (!is_square(at) || (pawn && capture != (stated != ALL_SQUARES))) return NULL;
    lexeme->to = (uint8_t)(at[0] - 'a' + 8 * (at[1] - '1'));
    at += 2;
    for (int side = WHITE; side <= BLACK; side++) lexeme->origins[side] = stated & origins_of(lexeme, side);
    lexeme->states_origin = !pawn && stated != ALL_SQUARES;
    lexeme->if_pawn = pawn ? -1 : 0;
    if (!pawn || !(bit(lexeme->to) & (RANK_1 | RANK_8))) return at;
    lexeme->kind = PROMOTION;
    lexeme->promotion = *at == '=' ? PIECE_OF[at[1]] : NO_PIECE;
    return lexeme->promotion && lexeme->promotion != KING ? at + 2 : NULL;
}

static Text read_move(Lexeme *lexeme, Text start) {
    lexeme->kind = starts_with(start, "O-O-O") ? CASTLES_LONG
                   : starts_with(start, "O-O") ? CASTLES_SHORT
                   : starts_with(start, "--")  ? PASS
                                               : SAN;
    static const uint8_t LENGTHS[] = {[CASTLES_LONG] = 5, [CASTLES_SHORT] = 3, [PASS] = 2};
    Text at = lexeme->kind == SAN ? read_san(lexeme, start) : start + LENGTHS[lexeme->kind];
    if (!at) return NULL;
    lexeme->san_length = (uint8_t)(at - start);
    if (*at == '+' || *at == '#') lexeme->mark = *at++;
    if (*at == '!' || *at == '?') {
        bool twice = at[1] == '!' || at[1] == '?';
        lexeme->suffix = ((*at == '!' ? 1 : 2) + (!twice ? 0 : at[0] == at[1] ? 2 : 4));
        at += 1 + twice;
    }
    return ends_token(*at) ? at : NULL;
}

static Text read_digits(Text start, int32_t *number) {
    Text at = start;
    for (*number = 0; is_digit(*at) && at - start < 6; at++) *number = *number * 10 + (*at - '0');
    return at;
}

static Text read_lexeme(Lexeme *lexeme, Text at) {
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*"};
    static const uint8_t SIGNS[256] = {['('] = OPEN, [')'] = CLOSE};
    int32_t number;
    if ((lexeme->kind = SIGNS[*at])) return at + 1;
    for (int i = 0; i < 4; i++)
        if (starts_with(at, results[i])) return lexeme->kind = GAME_RESULT, at + strlen(results[i]);
    if (*at == '$' && is_digit(at[1])) {
        at = read_digits(at + 1, &number);
        *lexeme = (Lexeme){.kind = NAG, .value = number};
        return number < 256 && ends_token(*at) ? at : NULL;
    }
    if (!is_digit(*at)) return read_move(lexeme, at);
    at = read_digits(at, &number);
    bool black = starts_with(at, "...");
    *lexeme = (Lexeme){.kind = NUMBER, .value = 2 * number + black};
    /* "1.1-0" could be a decimal. */
    return *at == '.' && !is_digit(at[1]) ? at + 1 + 2 * black : NULL;
}

/* The entry for a key, fresh if it is new. It moves to the key's own slot, where the inner loop looks. */
static Lexeme *entry_for(Lexicon *lexicon, uint64_t key) {
    if (lexicon->count == LEXEMES - 1) memset(lexicon, 0, sizeof *lexicon);
    uint16_t *slots = lexicon->slots, home = (uint16_t)slot_for_key(key), at = home;
    while (slots[at] && lexicon->known[slots[at]].key != key) at++;
    uint16_t index = slots[at] ? slots[at] : (uint16_t)++lexicon->count;
    slots[at] = slots[home];
    slots[home] = index;
    return &lexicon->known[index];
}

const Lexeme *lexeme_at(Lexicon *lexicon, Text at, Text end) {
    uint64_t spaces = 0, key = end - at < 8 ? 0 : token_key(at, &spaces);
    /* A token that is too long for a key, or too near the end, is not remembered. */
    Lexeme *slot = spaces && key ? entry_for(lexicon, key) : &lexicon->other;
    if (slot != &lexicon->other && slot->key == key) return slot;

    uint8_t text[LONGEST_LEXEME + 8] = {0};
    memcpy(text, at, end - at < LONGEST_LEXEME ? (size_t)(end - at) : LONGEST_LEXEME);
    Lexeme lexeme = {0};
    Text stop = read_lexeme(&lexeme, text);
    if (!stop) lexeme = (Lexeme){.kind = UNCLEAN};
    bool whole = spaces && stop && is_space(*stop);
    lexeme.key = key;
    lexeme.length = stop ? (uint8_t)(stop - text) : 0;
    lexeme.usual = whole && lexeme.kind == SAN && lexeme.mark != '#' && !lexeme.suffix;
    if (whole && lexeme.kind == NUMBER && lexeme.value < USUAL_PLIES && *stop == ' ' && *text != '0')
        lexicon->numbers[lexeme.value] = key;
    *slot = lexeme;
    return slot;
}
