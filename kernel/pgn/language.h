/* Which language a game is in, by the rules of resolving/language.py. */
#ifndef MOVETEXT_LANGUAGE_H
#define MOVETEXT_LANGUAGE_H

#include "pgn.h"

enum { ENGLISH, NO_LANGUAGE = -1 };

/* The language that the general reader would name without a doubt, or NO_LANGUAGE. `tried` has
   read the whole game, unless it is NO_LANGUAGE. */
int language_of(const Game *game, Languages languages, int tried, Slice movetext);
/* Whether it may get past the bad move of an English game, which the general reader would remark on. */
bool other_language_goes_on(const Game *game, Languages languages, Slice movetext);
bool read_alike(const Letters *one, const Letters *other, Signs signs);

#endif
