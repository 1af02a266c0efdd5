# Every setting is optional. This file describes the source; it cannot name a command, a host or a model.

# The folders that hold source, if not this one.
# source: [src]

# The library list, which chooses among objects of one name.
# libraries: [APPLIB, BASELIB]

# The shop's own suffixes, each with the usual one that it stands for.
# extensions:
#   rpx: rpgle

# For members that are not UTF-8. Detected if left out.
# encoding: windows-1252

# The shop's own words and abbreviations, in any language, for `find` and `trace`.
# vocabulary:
#   customer: [kunde, kd]
