{ What console programs take from Windows. The output is always UTF-8. }
unit windows;

interface

const
  CP_UTF8 = 65001;

procedure SetConsoleCP(page: LongInt);
procedure SetConsoleOutputCP(page: LongInt);
procedure SetConsoleTitle(title: PChar);
function GetTickCount: LongWord;

implementation

uses SysUtils;

procedure SetConsoleCP(page: LongInt); begin end;
procedure SetConsoleOutputCP(page: LongInt); begin end;
procedure SetConsoleTitle(title: PChar); begin end;
function GetTickCount: LongWord; begin GetTickCount := LongWord(GetTickCount64) end;

end.
