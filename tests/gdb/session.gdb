# Commands for gdb on views.cpp. Each line that starts with `#>` is what the command before it must print, where `...`
# stands for any text. `#checked>` and `#unchecked>` hold in those builds alone.

break stop_in_kernel
break stop_on_host
run
up
p v(1, 2)
#> 12
continue
up

# In an emulator build this is closed memory.
p v
#> View "field", extents (2, 3), Layout... = {(0, 0) = 0, (0, 1) = 1, (0, 2) = 2, (1, 0) = 10, (1, 1) = 11, (1, 2) = 12}
p row
#> View "field", extents (3), Layout... = {10, 11, 12}
p scalar
#> View "field", extents (), Layout... = {12}
p unmanaged
#checked> View "field", extents (2, 3), ... (1, 2) = 12}
#unchecked> unmanaged View, extents (2, 3), ... (1, 2) = 12}
p reference
#> View "field", extents (2, 3), ... (1, 2) = 12}

p v(1, 2) + 100 * row(v(0, 1)) + scalar()
#> 1124
p/x atomic(1, 0)
#> 0xa
p solver.grids[2 - 1](1, 1) + (*pointer)(0, 1) + reference (0, 2)
#> 14
p sizeof(int) + twice(v(1, 0))
#> 24
p "v(1, 2)"
#> "v(1, 2)"
print v.operator()(1, 2) + row[1] + $at(v, 0, 1)
#> 24
print 10 * v.extent(1) + v.size()
#> 36
p sizeof(row[1])
#> 4
p v(0, 0) = 5
p v(0, 0)
#> 5

p v(2, 0)
#> The View "field" has extents (2, 3), but was indexed at (2, 0). Keep index 0 within [0, 2).
p v(0, -1)
#> The View "field" has extents (2, 3), but was indexed at (0, -1). Keep index 1 within [0, 3).
p v(1)
#> The View "field" has rank 2, but was indexed at (1).
p v(0.5, 1)
#> A View's indices must be integers.
p missing(1)
#> No symbol "missing" in current context.

p left(2, 1, 3)
#> 213
p right(2, 1, 3)
#> 213
p fixed(2, 1, 3)
#> 213
p mixed_left(2, 1, 3)
#> 213
p mixed_right(2, 1, 3)
#> 213
p pitched_left
#> View "left", extents (2, 2), LayoutLeft = {(0, 0) = 120, (0, 1) = 130, (1, 0) = 220, (1, 1) = 230}
p pitched_right
#> View "right", extents (2, 2), LayoutRight = {(0, 0) = 12, (0, 1) = 13, (1, 0) = 22, (1, 1) = 23}
p strided
#> View "right", extents (2, 2), LayoutStride = {(0, 0) = 124, (0, 1) = 134, (1, 0) = 224, (1, 1) = 234}
p eight(1, 0, 0, 0, 0, 1, 0, 1)
#> 133
p -elements 3 -- vast
#> unmanaged View, extents (1099511627776), LayoutRight = {0, 1, 2...}
p vast(200)
#> 200
p unreadable
#> unmanaged View, extents (2), LayoutRight, in memory that gdb cannot read
p empty
#> empty View, extents (0, 3), Layout...
p *(typeof(&empty)) rubbish
#> unmanaged View, extents (-3, 3), Layout..., perhaps not constructed yet
p none
#> View "a label that is too long for a short string\x1b[2J\xff", extents (0), LayoutRight
p particles
#> unmanaged View, extents (1), LayoutRight = {{id = 7, mass = 1.5}}
p particles(0).mass
#> 1.5

p offset
#> OffsetView "field", extents (2, 3), from (-1, 5), Layout... = {(-1, 5) = 5, ... (0, 7) = 12}
p offset(0, 6)
#> 11
p offset(0, 0)
#> The OffsetView "field" has extents (2, 3), but was indexed at (0, 0). Keep index 1 within [5, 8).
p -elements 2 -- dynamic
#> DynRankView "right", extents (3, 4, 5) = {(0, 0, 0) = 0, (0, 0, 1) = 1...}
p dynamic(2, 1, 3)
#> 213
p dual
#> DualView, modified on the host = {h_view = View "dual..., extents (2), ... = {0, 4}, d_view = View "dual", ... = {0, 0}}
p dual.h_view(1)
#> 4
