/* A class that is a folder. */
#pragma once

#include "intake/import.h"

bool import_folder(Import *import);
