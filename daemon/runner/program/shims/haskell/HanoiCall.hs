{-# LANGUAGE FlexibleInstances, MonoLocalBinds, UndecidableInstances #-}

-- Makes a function's arguments and prints its answer. docs/recipes.md describes the words.
-- A result is read from the heap, so the student's types need no instance of Show.
module HanoiCall (begin, finish, number, text, letter, flag, constant, list, unknown) where

import Control.Exception (SomeException, catch, evaluate)
import Control.Monad (unless)
import Data.IORef
import Data.List (intercalate, isPrefixOf)
import Data.Maybe (fromMaybe, listToMaybe)
import GHC.Exts.Heap
import GHC.IO.Handle (hDuplicate, hDuplicateTo)
import System.Environment (getArgs)
import System.Exit (ExitCode (..), exitWith)
import System.IO
import System.IO.Unsafe (unsafeInterleaveIO, unsafePerformIO)
import Text.Read (readMaybe)
import Unsafe.Coerce (unsafeCoerce)

data Call = Call
  { place :: String,
    arguments :: [(String, String)], -- the form of each, and its text
    answer :: Handle,
    nowhere :: Handle,
    labels :: IORef Labels
  }

type Labels = [(String, String)] -- of the constructors that were passed as pegs

refuse :: String -> IO a
refuse reason = hPutStrLn stderr ("\ncannot call: " ++ reason) >> exitWith (ExitFailure 97)

atColon :: String -> (String, String)
atColon = fmap (drop 1) . break (== ':')

begin :: IO Call
begin = do
  asked : rest <- getArgs
  unless (asked `elem` ["printed", "returned", "value"]) $
    refuse "a Haskell function must print or return its moves"
  out <- hDuplicate stdout
  sink <- openFile "/dev/null" WriteMode
  unless (asked == "printed") $ hDuplicateTo sink stdout
  Call asked (map atColon (drop 4 rest)) out sink <$> newIORef []

-- Arguments.

unknown :: IO a
unknown = refuse "the function takes a value of a type that the judge cannot make"

argument :: [String] -> (String -> Maybe a) -> Call -> Int -> IO a
argument forms parse call index = case arguments call !! index of
  (form, word) | form `elem` forms -> maybe unknown return (parse word)
  _ -> unknown

number :: Num a => Call -> Int -> IO a
number = argument ["number"] (fmap fromInteger . readMaybe)

text :: Call -> Int -> IO String
text = argument ["text", "number"] Just

letter :: Call -> Int -> IO Char
letter = argument ["text", "number"] listToMaybe

flag :: Call -> Int -> IO Bool
flag = argument ["literal"] (`lookup` [("true", True), ("false", False)])

list :: Call -> Int -> IO [a]
list = argument ["list"] (const (Just []))

constant :: [a] -> Call -> Int -> IO a
constant constants call index = do
  (peg, rest) <- argument ["tower"] (Just . atColon) call index
  chosen <- maybe unknown return (lookup peg (zip (map show [0 :: Int ..]) constants))
  closure <- inspect (asBox chosen)
  modifyIORef (labels call) ((name closure, snd (atColon rest)) :)
  return chosen

-- The result.

data Value = Letter Char | Word String | List [Value] | Record [Value]

inspect :: Box -> IO Closure
inspect (Box thunk) = do
  closure <- evaluate thunk >>= getClosureData
  case closure of
    IndClosure {} -> inspect (indirectee closure)
    BlackholeClosure {} -> inspect (indirectee closure)
    ConstrClosure {} -> return closure
    _ -> unreadable

unreadable :: IO a
unreadable = refuse "the function returns a value of a type that the judge cannot read"

-- Every digit of a whole number, where `show` would round it.
digitsOf :: Double -> String
digitsOf real = if fromInteger whole == real then show whole else show real
  where
    whole = round real

-- A list is read as it is needed, since it may be long or endless.
readValue :: Labels -> Box -> IO Value
readValue pegs box@(Box value) = do
  closure <- inspect box
  case (name closure, ptrArgs closure) of
    (":", [first, rest]) -> do
      item <- readValue pegs first
      others <- unsafeInterleaveIO (readValue pegs rest)
      return (List (item : partsOf others))
    ("[]", _) -> return (List [])
    ("C#", _) -> return (Letter (unsafeCoerce value))
    ("D#", _) -> return (Word (digitsOf (unsafeCoerce value)))
    (constructor, fields)
      | isOurs closure && null fields ->
          return (Word (fromMaybe constructor (lookup constructor pegs)))
      | constructor `elem` ["I#", "I64#"] -> return (Word (show (unsafeCoerce value :: Int)))
      | constructor `elem` ["W#", "W64#"] -> return (Word (show (unsafeCoerce value :: Word)))
      | "GHC.Num.Integer" == modl closure || "GHC.Integer.Type" == modl closure ->
          return (Word (show (unsafeCoerce value :: Integer)))
      | isPlain closure && null (dataArgs closure) -> Record <$> mapM (readValue pegs) fields
      | otherwise -> unreadable
  where
    isOurs closure = pkg closure == "main"
    isPlain closure = isOurs closure || any (`isPrefixOf` modl closure) plainModules
    plainModules = ["GHC.Tuple", "GHC.Maybe", "Data.Either"]

partsOf :: Value -> [Value]
partsOf (List items) = items
partsOf (Record fields) = fields
partsOf _ = []

-- On one line, such as (1, A, C) or [[2, 1], [], [3]].
write :: Value -> String
write (Letter one) = [one]
write (Word word) = word
write (List items@(Letter _ : _)) = concatMap write items
write (List items) = "[" ++ intercalate ", " (map write items) ++ "]"
write (Record [only]) = write only
write (Record fields)
  | all isStack fields = write (List fields)
  | otherwise = "(" ++ intercalate ", " (map write fields) ++ ")"

isStack :: Value -> Bool
isStack (List (Letter _ : _)) = False
isStack (List _) = True
isStack _ = False

-- The moves may stand beside their count, or inside a Just.
moveLines :: Value -> [String]
moveLines value@(List items) = if isStack value then map write items else [write value]
moveLines value = concatMap moveLines (partsOf value)

valueWords :: Value -> [String]
valueWords (Record fields) = concatMap valueWords fields
valueWords value
  | isStack value && not (any isStack (partsOf value)) = concatMap valueWords (partsOf value)
  | otherwise = [write value]

-- The usual types are read without a look at the heap, which is slow.
class Readable a where
  valueOf :: Labels -> a -> Value

instance {-# INCOHERENT #-} Readable a where
  valueOf pegs = unsafePerformIO . readValue pegs . asBox

instance Readable Char where
  valueOf _ = Letter

instance Readable Int where
  valueOf _ = Word . show

instance Readable Integer where
  valueOf _ = Word . show

instance Readable a => Readable [a] where
  valueOf pegs = List . map (valueOf pegs)

instance (Readable a, Readable b) => Readable (a, b) where
  valueOf pegs (a, b) = Record [valueOf pegs a, valueOf pegs b]

instance (Readable a, Readable b, Readable c) => Readable (a, b, c) where
  valueOf pegs (a, b, c) = Record [valueOf pegs a, valueOf pegs b, valueOf pegs c]

putAnswer :: Readable a => Call -> a -> IO ()
putAnswer call result = do
  value <- (`valueOf` result) <$> readIORef (labels call)
  hPutStr (answer call) . unlines $
    if place call == "value" then filter (/= "") [unwords (valueWords value)] else moveLines value
  hFlush (answer call)

class Result r where
  finish :: Call -> r -> IO ()

instance Readable a => Result (IO a) where
  finish call action = action >>= unless (place call == "printed") . putAnswer call

-- A plain result prints nothing. If it fails too, that is for the call that returns it to show.
instance {-# INCOHERENT #-} Readable r => Result r where
  finish call result
    | place call == "printed" = putAnswer call {answer = nowhere call} result `catch` giveUp
    | otherwise = putAnswer call result
    where
      giveUp :: SomeException -> IO ()
      giveUp _ = refuse "the function cannot print, and its result cannot be read"
