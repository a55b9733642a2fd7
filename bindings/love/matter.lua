-- Loads libmatter through LuaJIT's FFI, with the declarations of the installed header.
local ffi = require("ffi")

---@param prefix string where libmatter is installed
---@return table matter the functions of matter.h, which raise an error when they fail, and its constants
return function(prefix)
    local header = assert(io.open(prefix .. "/include/matter.h")):read("*a")
    local matter = {}
    for name, value in header:gmatch("#define MATTER_([%w_]+) (%-?%d+)") do
        matter[name] = tonumber(value)
    end
    -- The FFI has no preprocessor.
    ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
    local file = { Windows = "/bin/matter.dll", OSX = "/lib/libmatter.dylib" }
    local library = ffi.load(prefix .. (file[ffi.os] or "/lib/libmatter.so"))
    for name in header:gmatch("MatterStatus matter_([%w_]+)") do
        matter[name] = function(...)
            if library["matter_" .. name](...) ~= matter.OK then
                error(ffi.string(library.matter_last_error()), 2)
            end
        end
    end
    return matter
end
