{ Every program uses this unit, unasked. }
unit hanoi_aids;
{$mode fpc}

interface

{ The recipe calls this in place of Sleep. }
procedure HanoiSleep(milliseconds: Int64);

implementation

uses lnfodwrf;

var
  ReadInput: procedure(var source: TextRec);

procedure HanoiSleep(milliseconds: Int64);
begin
end;

{ At the end of the input Read gives 0 and no error, so a menu would ask again for ever. }
procedure ReadOrStop(var source: TextRec);
const
  Patience = 1000;
  EmptyReads: LongInt = 0;
begin
  ReadInput(source);
  if source.BufEnd = 0 then Inc(EmptyReads);
  if EmptyReads > Patience then RunError(100);
end;

{ The judge keeps the end of stderr, where many frames would leave no room for the cause. }
function DescribeFrame(address: CodePointer): ShortString;
const
  FramesLeft: LongInt = 6;
var
  routine, source: ShortString;
  line: LongInt;
begin
  DescribeFrame := '';
  if FramesLeft = 0 then exit;
  Dec(FramesLeft);
  if not GetLineInfo(CodePtrUInt(address), routine, source, line) or (source = '') then exit;
  Str(line, routine);
  DescribeFrame := '  at ' + source + ':' + routine;
end;

begin
  BackTraceStrFunc := @DescribeFrame;
  CodePointer(ReadInput) := TextRec(Input).InOutFunc;
  TextRec(Input).InOutFunc := @ReadOrStop;
end.
