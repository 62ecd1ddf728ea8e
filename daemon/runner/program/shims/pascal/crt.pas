{ Stands in for the real unit, which takes over the terminal. Moving the cursor starts a new line. }
unit crt;

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; C40 = CO40; C80 = CO80; Font8x8 = 256;
  ScreenWidth = 80; ScreenHeight = 25;

var
  CheckBreak, CheckEOF, CheckSnow, DirectVideo: Boolean;
  TextAttr: Byte;
  LastMode, WindMin, WindMax: Word;
  WindMinX, WindMinY, WindMaxX, WindMaxY, WhereX, WhereY: LongInt;

function KeyPressed: Boolean;
function ReadKey: Char;
procedure GotoXY(x, y: LongInt);
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure Window(left, top, right, bottom: LongInt);
procedure TextMode(mode: LongInt);
procedure TextColor(color: LongInt);
procedure TextBackground(color: LongInt);
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;
procedure Delay(milliseconds: LongInt);
procedure Sound(hertz: LongInt);
procedure NoSound;

implementation

const
  PollsUntilKey = 1 shl 20;

var
  Polls: LongInt;

{ No key interrupts an animation, but a loop that only waits for one does end. }
function KeyPressed: Boolean;
begin
  Inc(Polls);
  KeyPressed := Polls >= PollsUntilKey;
end;

function ReadKey: Char;
begin
  Polls := 0;
  ReadKey := #13;
end;

procedure GotoXY(x, y: LongInt);
begin
  WhereX := x;
  WhereY := y;
  WriteLn;
end;

procedure ClrScr; begin GotoXY(1, 1) end;
procedure ClrEol; begin end;
procedure InsLine; begin end;
procedure DelLine; begin end;
procedure Window(left, top, right, bottom: LongInt); begin end;
procedure TextMode(mode: LongInt); begin end;
procedure TextColor(color: LongInt); begin end;
procedure TextBackground(color: LongInt); begin end;
procedure HighVideo; begin end;
procedure LowVideo; begin end;
procedure NormVideo; begin end;
procedure CursorOn; begin end;
procedure CursorOff; begin end;
procedure CursorBig; begin end;
procedure Delay(milliseconds: LongInt); begin end;
procedure Sound(hertz: LongInt); begin end;
procedure NoSound; begin end;

begin
  WhereX := 1;
  WhereY := 1;
  WindMaxX := ScreenWidth;
  WindMaxY := ScreenHeight;
end.
