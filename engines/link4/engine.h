#pragma once

#include "search/engine.h"

extern const Engine link4_engine;
extern const ExactSolver link4_exact_solver;
extern const ExamGuide link4_exam_guide;
