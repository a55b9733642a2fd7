---@param config table
function love.conf(config)
    config.window.title, config.window.width, config.window.height = "Matter", 800, 450
    config.modules.audio = false
    -- With a number of frames it runs them with no window, prints the world's hash, and ends.
    local has_window = arg[3] == nil
    config.modules.window, config.modules.graphics = has_window, has_window
end
