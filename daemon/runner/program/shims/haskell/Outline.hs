-- Lists the functions of the given files as Universal Ctags would. The types come from GHC, so a
-- function needs no signature. Lines, and the names of parameters, come from the text.
module Main (main) where

import Data.Char (isAlphaNum, isLower, isSpace)
import Data.List (intercalate, isSuffixOf, nub, transpose)
import System.Environment (getArgs)
import System.Process (readProcessWithExitCode)
import Text.Printf (printf)

type Term = String -- a name, a symbol, a literal, or brackets with all that is in them

type Tag = [(String, String)] -- keys, and values in JSON

tokens :: String -> [String]
tokens code = case lex code of
  (token, rest) : _ | token /= "" -> token : tokens rest
  _ -> []

terms :: String -> [Term]
terms = go . tokens
  where
    go [] = []
    go list = unwords first : go rest
      where
        depths = tail (scanl (+) 0 (map depth list))
        (first, rest) = splitAt (1 + length (takeWhile (> 0) depths)) list
    depth token = fromEnum (token `elem` ["(", "[", "{"]) - fromEnum (token `elem` [")", "]", "}"])

splitOn :: Term -> [Term] -> [[Term]]
splitOn mark whole = case break (== mark) whole of
  (part, _ : rest) -> part : splitOn mark rest
  (part, []) -> [part]

-- The parts of a tuple, or else the term alone.
parts :: Term -> [Term]
parts ('(' : inside@(_ : _)) = map unwords (splitOn "," (terms (init inside)))
parts term = [term]

isVariable :: Term -> Bool
isVariable term = any isLower (take 1 term) && all (\c -> isAlphaNum c || c `elem` "_'") term

-- The source.

-- Line ends stay.
withoutComments :: Int -> String -> String
withoutComments depth code = case code of
  '{' : '-' : rest -> "  " ++ withoutComments (depth + 1) rest
  '-' : '}' : rest | depth > 0 -> "  " ++ withoutComments (depth - 1) rest
  '-' : '-' : rest | depth == 0 -> withoutComments 0 (dropWhile (/= '\n') rest)
  '"' : _ | depth == 0, (literal, rest) : _ <- lex code -> literal ++ withoutComments 0 rest
  c : rest -> (if depth > 0 && c /= '\n' then ' ' else c) : withoutComments depth rest
  [] -> []

unlit :: Bool -> [String] -> [String]
unlit _ [] = []
unlit isCode (line : rest)
  | words line `elem` [["\\begin{code}"], ["\\end{code}"]] = "" : unlit (not isCode) rest
  | isCode = line : unlit isCode rest
  | otherwise = (if take 1 line == ">" then ' ' : tail line else "") : unlit isCode rest

codeLines :: FilePath -> String -> [String]
codeLines path = lines . withoutComments 0 . unlines . plain . lines
  where
    plain = if ".lhs" `isSuffixOf` path then unlit False else id

-- The lines that start a declaration at the top level, with their numbers.
declarations :: [String] -> [(Int, [Term])]
declarations source = [(number, terms line) | (number, line) <- code, indent line == least]
  where
    code = filter (not . all isSpace . snd) (zip [1 ..] source)
    indent = length . takeWhile isSpace
    least = minimum (maxBound : map indent (filter (not . isHeader) (map snd code)))
    isHeader line = take 1 (words line) == ["module"]

-- The patterns of each of a function's equations.
equations :: [(Int, [Term])] -> String -> [[Term]]
equations declared name =
  [ filter (`notElem` ["!", "~"]) (takeWhile (`notElem` ["=", "|"]) patterns)
    | (_, first : patterns) <- declared, first == name, take 1 patterns /= ["::"] ]

-- Each use of a function becomes f(). Its arguments stay outside: a Haskell student's own call,
-- with "a" "b" "c", does not mean that the goal is the third peg.
respell :: [String] -> Bool -> String -> String
respell names isDeclaration line = unwords (zipWith mark (isDeclaration : repeat False) code)
  where
    code = tokens line
    mark isDefined token
      | token `notElem` names = token
      | otherwise = token ++ if isDefined then ":" else "()"

-- The types.

-- Of each parameter, with one for each part of a tuple. A type variable gets a type that fits.
parameterTypes :: [Term] -> [[String]]
parameterTypes signature = map (map concrete . parts . unwords) (init (splitOn "->" (last halves)))
  where
    halves = splitOn "=>" signature
    context = words (unwords (concat (init halves)))
    numbers = [var | (cls, var) <- zip context (drop 1 context), cls `elem` numberClasses]
    numberClasses = ["Num", "Integral", "Real", "Enum", "Bits"]
    concrete name
      | not (isVariable name) = name
      | otherwise = if name `elem` numbers then "Integer" else "String"

-- An alias, a wrapper such as `newtype Peg = Peg String`, or constructors with no fields.
typeTags :: [Term] -> [Tag]
typeTags ("type" : name : "=" : meaning) = [alias name meaning]
typeTags (keyword : name : "=" : body)
  | keyword `notElem` ["data", "newtype"] = []
  | all ((== 1) . length) cases = [constant each | [each] <- cases]
  | [[constructor, field]] <- cases, ',' `notElem` field = [alias name [constructor, typeOf field]]
  where
    cases = splitOn "|" body
    typeOf = last . filter (/= "}") . words
    constant each = [("kind", quote "enumerator"), ("name", quote each), ("scope", quote name)]
typeTags _ = []

alias :: String -> [Term] -> Tag
alias name meaning =
  [("kind", quote "type"), ("name", quote name), ("typeref", quote reference)]
  where
    reference = "typename:" ++ unwords meaning

-- The tags.

quote :: String -> String
quote text = '"' : concatMap escape text ++ "\""
  where
    escape c = if c < ' ' || c `elem` "\"\\" then printf "\\u%04x" c else [c]

-- The caller passes one argument after another, and this puts them into their tuples.
callee :: String -> [[String]] -> String
callee name types = "(\\" ++ unwords (concat names) ++ " -> Submission." ++ name ++ tuples ++ ")"
  where
    names = zipWith (\i -> zipWith (\j _ -> ['p', i, j]) ['a' ..]) ['a' ..] types
    tuples = concat [" (" ++ intercalate ", " each ++ ")" | each <- names]

-- The first name that an equation gives to each part of a parameter.
describe :: [String] -> [Term] -> [String]
describe types patterns = zipWith (\kind each -> nameIn each ++ " : " ++ kind) types columns
  where
    columns = transpose (filter ((== length types) . length) (map parts patterns)) ++ repeat []
    nameIn each = head (filter isVariable (concatMap words each) ++ ["_"])

-- A file that does not compile has no types. Its functions are listed so that the error is shown.
functionTags :: FilePath -> [(Int, [Term])] -> [[Term]] -> String -> [Tag]
functionTags path declared browsed name = [tag | not (null types)]
  where
    own = [number | (number, first : _) <- declared, first == name]
    end = head ([number - 1 | (number, _) <- declared, number > maximum own] ++ [0])
    columns = transpose (equations declared name)
    known = [parameterTypes rest | first : "::" : rest <- browsed, first == name]
    types = head (known ++ [[""] <$ columns])
    parameters = concat (zipWith describe types (columns ++ repeat []))
    tag =
      [ ("kind", quote "function"),
        ("name", quote name),
        ("path", quote path),
        ("line", show (minimum own)),
        ("end", show end),
        ("signature", quote ("(" ++ intercalate ", " parameters ++ ")")),
        ("callee", quote (callee name types))
      ]

-- Everything in scope in the file, exported or not, with one declaration on each line.
browse :: FilePath -> String -> IO [[Term]]
browse path moduleName = do
  (_, listing, _) <- readProcessWithExitCode "ghc" (options ++ [command, path]) ""
  return (map terms (lines listing))
  where
    options = ["-w", "-ignore-dot-ghci", "-dppr-cols=100000", "-isrc", "-e"]
    command = ":browse *" ++ moduleName

outline :: FilePath -> IO ()
outline path = do
  code <- codeLines path <$> readFile path
  let declared = declarations code
      starts = [number `elem` map fst declared | number <- [1 ..]]
      header = [concat (takeWhile isInName rest) | (_, "module" : rest) <- declared]
      names = nub [first | (_, first : _) <- declared, isVariable first, first `notElem` keywords]
  browsed <- browse path (head (header ++ ["Main"]))
  putTag [("path", quote path), ("text", quote (unlines (zipWith (respell names) starts code)))]
  mapM_ putTag (concatMap typeTags (filter (not . isBasic) browsed))
  mapM_ putTag (concatMap (functionTags path declared browsed) names)
  where
    isInName term = term /= "where" && take 1 term /= "("
    isBasic declaration = take 1 (drop 1 declaration) `elem` [["String"], ["Bool"]]
    keywords = words "module import type data newtype class instance deriving infix infixl infixr"
    putTag tag = putStrLn ("{" ++ intercalate ", " [quote k ++ ": " ++ v | (k, v) <- tag] ++ "}")

main :: IO ()
main = getArgs >>= mapM_ outline
