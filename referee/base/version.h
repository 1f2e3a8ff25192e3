#pragma once

#define REFEREE_VERSION "1.0.0"
