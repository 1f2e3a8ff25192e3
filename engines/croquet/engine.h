#pragma once

#include "search/engine.h"

extern const Engine croquet_engine;
extern const ExactSolver croquet_exact_solver;
extern const ExamGuide croquet_exam_guide;
