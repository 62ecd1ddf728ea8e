{-# LANGUAGE ExtendedDefaultRules #-}

-- build.sh puts the name of the student's module in place of `Submission`.
module HanoiCaller (main) where

import qualified HanoiCall as Call
import qualified Submission

main :: IO ()
main = do
  call <- Call.begin
  argument{index} <- {argument}
  Call.finish call $ {callee}
    argument{index}
