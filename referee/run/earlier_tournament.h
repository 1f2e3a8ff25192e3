/* The tournament that --from names: its entries, in the order of its standings. */
#pragma once

#include "run/entry_changes.h"
#include "run/hand_in/final_uploads.h"
#include "store/folder.h"

/* All zeros is none. */
typedef struct {
    Folder folder;
    char *real_path;
    FinalUploads uploads;
    EntryPlaces chosen; /* the best first */
} EarlierTournament;

/* Call earlier_tournament_close whether it fails or not. */
bool earlier_tournament_open(EarlierTournament *earlier, const RunOptions *options, Error *error);
/* The settings that a new tournament starts from. Students who handed in were told their folder's
 * limits, and checked under those. */
Settings earlier_tournament_preset(const EarlierTournament *earlier, const Game *game);
/* Finds bad usage before anything is copied, and gives a new tournament what its entries need to
 * be built and matched as they were. */
bool earlier_tournament_apply(const EarlierTournament *earlier, const RunOptions *options,
                              Folder *own, Error *error);
/* Chooses the entries, copies them to `store`, and has them join. */
bool earlier_tournament_take(EarlierTournament *earlier, EntryChanges *changes, const char *store,
                             Error *error);
void earlier_tournament_close(EarlierTournament *earlier);
