#include "binding.h"

#include "../decoder/evidence.h"

static PyObject *from_board(const Board *board) {
    return PyBytes_FromStringAndSize((const char *)board, sizeof *board);
}

static bool is_playable(const Board *board, Move move) {
    if (move == NULL_MOVE) return !in_check(board);
    Move moves[MAX_MOVES];
    for (int i = legal_moves_within(board, bit(move_from(move)), bit(move_to(move)), moves); i--;)
        if (moves[i] == move) return true;
    return false;
}

static PyObject *refuse_move(void) { return PyErr_Format(PyExc_ValueError, "illegal move"); }

static int append_int(PyObject *list, long value) {
    PyObject *item = PyLong_FromLong(value);
    int failed = !item || PyList_Append(list, item);
    Py_XDECREF(item);
    return failed;
}

static PyObject *py_read_fen(PyObject *self, PyObject *args) {
    const char *text;
    Py_ssize_t length;
    int chess960;
    Board board;
    if (!PyArg_ParseTuple(args, "y#p", &text, &length, &chess960)) return NULL;
    return fen_read(&board, (const uint8_t *)text, (size_t)length, chess960) ? from_board(&board)
                                                                             : Py_NewRef(Py_None);
}

static PyObject *py_write_fen(PyObject *self, PyObject *state) {
    Board board;
    char text[MAX_FEN];
    return to_board(state, &board) ? PyUnicode_FromStringAndSize(text, (Py_ssize_t)fen_write(&board, text))
                                   : NULL;
}

static PyObject *py_facts(PyObject *self, PyObject *state) {
    Board board;
    if (!to_board(state, &board)) return NULL;
    return Py_BuildValue("y#KKKiiii", board.on, (Py_ssize_t)64, (unsigned long long)board.sides[WHITE],
                         (unsigned long long)board.castling, (unsigned long long)board.en_passant,
                         (int)board.turn, (int)board.halfmoves, (int)board.fullmove, (int)board.chess960);
}

static PyObject *py_in_check(PyObject *self, PyObject *state) {
    Board board;
    return to_board(state, &board) ? PyBool_FromLong(in_check(&board)) : NULL;
}

static PyObject *py_legal_moves(PyObject *self, PyObject *state) {
    Board board;
    Move moves[MAX_MOVES];
    PyObject *list = to_board(state, &board) ? PyList_New(0) : NULL;
    for (int i = 0, count = list ? legal_moves(&board, moves) : 0; i < count && list; i++)
        if (append_int(list, moves[i])) Py_CLEAR(list);
    return list;
}

static int fitting(const Board *board, const Written *written, Squares queenside, Move *moves) {
    bool flipped = written->relative && board->turn == BLACK;
    Squares origins = 0;
    for (int piece = PAWN; piece <= KING; piece++)
        origins |= board->pieces[piece] & all_if(written->pieces >> piece & 1);
    origins &= flipped ? flip_ranks(written->origins) : written->origins;
    origins |= board->pieces[KING] & all_if(written->castling);
    int count = legal_moves_within(board, origins, flipped ? flip_ranks(written->targets) : written->targets,
                                   moves),
        kept = 0;
    if (!written->pieces && !in_check(board)) moves[count++] = NULL_MOVE;
    for (int i = 0; i < count; i++) {
        Option option = {moves[i], board->on[move_from(moves[i])], (uint8_t)victim_of(board, moves[i]), 0, 0};
        if (written_fits(written, board->turn, option.move, option.piece, option.victim) &&
            wings_fit(written, sight_of(board, queenside, option)))
            moves[kept++] = moves[i];
    }
    return kept;
}

static PyObject *py_fitting(PyObject *self, PyObject *args) {
    Board board;
    Written written;
    unsigned long long queenside = 0;
    Move moves[MAX_MOVES];
    if (!PyArg_ParseTuple(args, "O&O&|K", to_board, &board, to_written, &written, &queenside)) return NULL;
    if (PyTuple_Size(args) < 3) queenside = queenside_at_start(&board);
    PyObject *list = PyList_New(0);
    for (int i = 0, count = fitting(&board, &written, queenside, moves); i < count && list; i++)
        if (append_int(list, moves[i])) Py_CLEAR(list);
    return list;
}

/* What the readings of one written move make of a position. */
typedef struct {
    Move move;
    int count; /* 2 stands for any more than one */
    bool names_wing;
    Written first;
} Match;

static bool match_readings(const Board *board, PyObject *readings, Match *match) {
    *match = (Match){0};
    if (!PyTuple_Check(readings)) return PyErr_SetString(PyExc_TypeError, "not readings"), false;
    for (Py_ssize_t r = PyTuple_Size(readings); r--;) {
        Move moves[MAX_MOVES];
        if (!to_written(PyTuple_GetItem(readings, r), &match->first)) return false;
        match->names_wing |= match->first.wing || match->first.victim_wing;
        for (int i = fitting(board, &match->first, queenside_at_start(board), moves); i--;
             match->move = moves[i])
            if (!match->count || (match->count == 1 && moves[i] != match->move)) match->count++;
    }
    return true;
}

static PyObject *py_play_written(PyObject *self, PyObject *args) {
    Board board;
    PyObject *line;
    int wary;
    if (!PyArg_ParseTuple(args, "O&O!p", to_board, &board, &PyList_Type, &line, &wary)) return NULL;
    PyObject *codes = PyList_New(0), *false_marks = PyList_New(0);
    bool good = codes && false_marks, open = false;
    for (Py_ssize_t at = 0; good && at < PyList_Size(line); at++) {
        Match match;
        if (!(good = match_readings(&board, PyList_GetItem(line, at), &match))) break;
        if ((open = wary && (match.count > 1 || match.names_wing)) || match.count != 1) break;
        bool false_capture = match.first.capture && !victim_of(&board, match.move);
        play(&board, match.move);
        good = !append_int(codes, match.move);
        if (good && (false_capture || (match.first.check && !in_check(&board))))
            good = !append_int(false_marks, (long)at);
    }
    PyObject *result =
        good ? Py_BuildValue("OONN", codes, false_marks, from_board(&board), PyBool_FromLong(open)) : NULL;
    Py_XDECREF(codes);
    Py_XDECREF(false_marks);
    return result;
}

static PyObject *py_queenside_after(PyObject *self, PyObject *args) {
    unsigned long long queenside;
    Move move;
    if (!PyArg_ParseTuple(args, "KH", &queenside, &move)) return NULL;
    return PyLong_FromUnsignedLongLong(queenside_after(queenside, move));
}

/* Returns the next board, and the move's SAN. */
static PyObject *py_play(PyObject *self, PyObject *args) {
    Board board;
    Move move;
    char text[MAX_SAN + 1];
    if (!PyArg_ParseTuple(args, "O&H", to_board, &board, &move)) return NULL;
    if (!is_playable(&board, move)) return refuse_move();
    char *end = write_san(&board, move, text);
    play(&board, move);
    end += (*end = check_mark(&board)) != 0;
    return Py_BuildValue("Ns#", from_board(&board), text, (Py_ssize_t)(end - text));
}

static PyObject *py_play_line(PyObject *self, PyObject *args) {
    Board board;
    const char *packed;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "O&y#", to_board, &board, &packed, &size)) return NULL;
    PyObject *list = PyList_New(size / 2);
    for (Py_ssize_t ply = 0; ply < size / 2 && list; ply++) {
        Move move;
        char text[MAX_SAN + 1];
        memcpy(&move, packed + 2 * ply, sizeof move);
        if (!is_playable(&board, move)) return Py_DECREF(list), refuse_move();
        char *end = write_san(&board, move, text);
        play(&board, move);
        end += (*end = check_mark(&board)) != 0;
        PyObject *san = PyUnicode_FromStringAndSize(text, end - text);
        if (san)
            PyList_SetItem(list, ply, san);
        else
            Py_CLEAR(list);
    }
    return list ? Py_BuildValue("NN", from_board(&board), list) : NULL;
}

static PyObject *py_uci(PyObject *self, PyObject *packed) {
    static PyObject *texts[1 << 15]; /* each made once, so that a game's moves cost no new objects */
    char *data;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(packed, &data, &size)) return NULL;
    PyObject *list = PyList_New(size / 2);
    for (Py_ssize_t ply = 0; ply < size / 2 && list; ply++) {
        Move move;
        char text[8];
        memcpy(&move, data + 2 * ply, sizeof move);
        move &= 0x7FFF;
        if (!texts[move]) texts[move] = PyUnicode_FromStringAndSize(text, write_uci(move, text) - text);
        if (texts[move])
            PyList_SetItem(list, ply, Py_NewRef(texts[move]));
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *py_attacks(PyObject *self, PyObject *args) {
    int piece, black, square;
    unsigned long long occupied;
    if (!PyArg_ParseTuple(args, "ipiK", &piece, &black, &square, &occupied)) return NULL;
    return PyLong_FromUnsignedLongLong(attacks_of(piece, black, square & 63, occupied));
}

static PyObject *py_perft(PyObject *self, PyObject *args) {
    Board board;
    int depth;
    uint64_t nodes;
    if (!PyArg_ParseTuple(args, "O&i", to_board, &board, &depth)) return NULL;
    if (depth > 32) return PyErr_Format(PyExc_ValueError, "depth %d is out of reach", depth);
    Py_BEGIN_ALLOW_THREADS
    nodes = perft(&board, depth);
    Py_END_ALLOW_THREADS
    return PyLong_FromUnsignedLongLong(nodes);
}

PyMethodDef rules_methods[] = {
    {"read_fen", py_read_fen, METH_VARARGS, NULL},
    {"write_fen", py_write_fen, METH_O, NULL},
    {"facts", py_facts, METH_O, NULL},
    {"in_check", py_in_check, METH_O, NULL},
    {"legal_moves", py_legal_moves, METH_O, NULL},
    {"fitting", py_fitting, METH_VARARGS, NULL},
    {"play_written", py_play_written, METH_VARARGS, NULL},
    {"queenside_after", py_queenside_after, METH_VARARGS, NULL},
    {"play", py_play, METH_VARARGS, NULL},
    {"play_line", py_play_line, METH_VARARGS, NULL},
    {"uci", py_uci, METH_O, NULL},
    {"attacks", py_attacks, METH_VARARGS, NULL},
    {"perft", py_perft, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
