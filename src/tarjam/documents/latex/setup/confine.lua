-- Runs before the format. From here on Lua sees only the folders in TARJAM_READABLE, and changes
-- only the first of them. To Lua, any other file does not exist.
local error, ipairs, tostring, type = error, ipairs, tostring, type
local find, gmatch, gsub, lower, sub = string.find, string.gmatch, string.gsub, string.lower, string.sub
local currentdir, is_windows = lfs.currentdir, os.type == 'windows'

local function spelt(path)
  return is_windows and lower((gsub(path, '\\', '/'))) or path
end

local readable = {}
for folder in gmatch(os.getenv('TARJAM_READABLE'), '[^\n]+') do
  readable[#readable + 1] = spelt(folder) .. '/'
end

local function may_use(name, changes)
  local path = spelt(tostring(name))
  if not (find(path, '^/') or find(path, '^%a:')) then path = spelt(currentdir()) .. '/' .. path end
  path = gsub(gsub(path .. '/', '/%./', '/'), '//+', '/')
  -- The scratch folder has no links, so only there does .. lead where it seems to.
  local undone = 1
  while undone > 0 and sub(path, 1, #readable[1]) == readable[1] do
    path, undone = gsub(path, '/[^/.][^/]*/%.%./', '/', 1)
  end
  if find(path, '/../', 1, true) or find(path, '\0', 1, true) then return false end
  for place, folder in ipairs(readable) do
    if sub(path, 1, #folder) == folder then return place == 1 or not changes end
  end
  return false
end

local function guard(library, names, changes)
  for name in gmatch(library and names or '', '%S+') do
    local original = library[name]
    library[name] = original and function(path, second, ...)
      local writes = changes or name == 'open' and type(second) == 'string' and find(second, '[wa+]')
      local is_named = type(path) == 'string' or type(path) == 'number'
      if is_named and not may_use(path, writes) or name == 'rename' and not may_use(second, true) then
        if name == 'dir' then return function() end end
        if name == 'dofile' then error('cannot open ' .. path) end
        return nil, path .. ': No such file or directory', 2
      end
      if second == nil then return original(path) end
      return original(path, second, ...)
    end
  end
end

local function remove(library, names)
  for name in gmatch(library and names or '', '%S+') do library[name] = nil end
end

guard(io, 'open lines input')
guard(io, 'output', true)
guard(_G, 'dofile loadfile')
guard(os, 'remove rename', true)
guard(lfs, 'dir')
guard(lfs, 'mkdir mkdirp rmdir touch', true)
guard(gzip, 'open lines')
guard(zip, 'open openfile')
guard(pdfe, 'open')
guard(fontloader, 'open info')
guard(md5, 'sumfile')
remove(io, 'saved_open saved_lines saved_popen popen')
remove(lfs, 'link lock_dir')
remove(os, 'tmpdir')
os.setenv = function() return true end -- or it could turn the trace off, or move TeX's trees
remove(package, 'loadlib')
remove(debug, 'getupvalue setupvalue upvaluejoin getlocal setlocal getregistry sethook debug')
