-- love bindings/love PREFIX [FRAMES]
local ffi = require("ffi")
local matter, world, renderer, view, pixels, image, frames

---@param kind string a struct of matter.h
---@param fill function the call whose outputs are that struct and its size
local function filled(kind, fill)
    local value = ffi.new(kind)
    fill(value, ffi.sizeof(value))
    return value
end

---@param kind string a handle of matter.h, which the collector will destroy
local function handle(kind)
    return ffi.gc(ffi.new(kind), function(made) pcall(matter.destroy, made.id) end)
end

---@param arguments string[]
function love.load(arguments)
    matter, frames = require("matter")(arguments[1] or "/usr/local"), tonumber(arguments[2])
    local scene, library = handle("MatterScene"), handle("MatterRenderLibrary")
    world, renderer = handle("MatterSimulation"), handle("MatterRenderer")
    matter.scene_built_in("volcano", scene)
    matter.scene_start(scene, nil, world)
    matter.render_library_starter(library)
    matter.renderer_create(0, renderer)
    matter.renderer_set_library(renderer, library)
    view = filled("MatterView", matter.view_defaults)
    view.width, view.height = 800, 450
    pixels = love.image.newImageData(view.width, view.height)
    image = love.graphics and love.graphics.newImage(pixels)
end

---@param seconds number
function love.update(seconds)
    if frames then
        matter.simulation_step(world, 1)
    else
        matter.simulation_advance(world, seconds, ffi.new("uint32_t[1]"))
    end
    matter.renderer_update(renderer, world, view, pixels:getFFIPointer(), pixels:getSize(), ffi.new("size_t[1]"))
    frames = frames and frames - 1
    if frames == 0 then
        local hash = ffi.new("uint64_t[1]")
        matter.simulation_hash(world, hash)
        print(bit.tohex(hash[0]), select(4, pixels:getPixel(view.width / 2, view.height - 1)))
        frames, love.update = nil, nil
        love.event.quit()
    end
end

function love.draw()
    image:replacePixels(pixels)
    love.graphics.draw(image)
end
