// All of sporos::linalg. Each of these can be included alone, which compiles sooner.
#pragma once

#include <sporos/linalg/blas1.hpp>
#include <sporos/linalg/cg.hpp>
#include <sporos/linalg/coloring.hpp>
#include <sporos/linalg/contract.hpp>
#include <sporos/linalg/gemm.hpp>
#include <sporos/linalg/gemv.hpp>
#include <sporos/linalg/lu.hpp>
#include <sporos/linalg/solvers.hpp>
#include <sporos/linalg/spmv.hpp>
#include <sporos/linalg/transpose.hpp>
#include <sporos/linalg/triplets.hpp>
