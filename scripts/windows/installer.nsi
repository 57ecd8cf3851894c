; Installs for one user, so it needs no administrator. build-installer runs this in its folder.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 64

!include LogicLib.nsh
!include MUI2.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh

Name Hyperplane
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Hyperplane"
BrandingText "Hyperplane ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Hyperplane
VIAddVersionKey FileDescription "Hyperplane's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Hyperplane authors"

!define PYTHON "$INSTDIR\python\pythonw.exe"
; -I keeps out the packages and settings of any other Python.
!define ARGUMENTS "-I -m hyperplane_gui"
!define ICON "$INSTDIR\hyperplane.ico"
!define SHORTCUT "$SMPROGRAMS\Hyperplane.lnk"
; As in ui/core/application.py, so that the taskbar matches the window with the shortcut.
!define APP_ID Hyperplane.App
!define SUFFIX_KEY "Software\Classes\.hyperplane"
!define FILE_TYPE Hyperplane.Scene
!define TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hyperplane"

!define MUI_ICON hyperplane.ico
!define MUI_UNICON hyperplane.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP side.bmp
!define MUI_WELCOMEPAGE_TITLE "Install Hyperplane"
!define MUI_WELCOMEPAGE_TEXT "The geometry of linear classifiers, in two linked panes that you can \
    grab.$\n$\nIt is installed for you alone, and needs no Python and no administrator."
!define MUI_FINISHPAGE_TITLE "Hyperplane is installed"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu, and it opens .hyperplane files."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open Hyperplane"
!define MUI_FINISHPAGE_RUN_FUNCTION Open
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Hyperplane will be removed. Your scenes, your preferences and \
    any copies of unsaved work stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro RemovePython
    ; A running program's file cannot be opened for writing.
    ${DoWhile} ${FileExists} "${PYTHON}"
        ClearErrors
        FileOpen $0 "${PYTHON}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL "Hyperplane is open. Close it first." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
    ; Without the icon beside it, a folder of this name is not one that this installer made.
    ${If} ${FileExists} "${ICON}"
        RMDir /r "$INSTDIR\python"
    ${EndIf}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function Open
    SetOutPath "$DOCUMENTS"
    Exec '"${PYTHON}" ${ARGUMENTS}'
FunctionEnd

Function IdentifyShortcut
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
    ${If} $0 P<> 0
        ${IPersistFile::Load} $0 '("${SHORTCUT}", 2)' ; for reading and writing
        ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}", .r1)'
        ${If} $1 P<> 0
            System::Call 'oleaut32::SysAllocString(w "${APP_ID}") p .r2'
            System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID}) p .r3'
            System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR}, , &i8 $2) p .r4'
            ${IPropertyStore::SetValue} $1 '($3, $4)'
            ${IPropertyStore::Commit} $1 ""
            ${IUnknown::Release} $1 ""
            ${IPersistFile::Save} $0 '("${SHORTCUT}", 1)'
        ${EndIf}
        ${IUnknown::Release} $0 ""
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemovePython
    SetOutPath "$INSTDIR"
    File hyperplane.ico Licences.txt
    SetOutPath "$INSTDIR\python"
    File /r python\*
    WriteUninstaller "$INSTDIR\Uninstall.exe"

    DetailPrint "Preparing the first start"
    ExecWait '"${PYTHON}" -I -c "import hyperplane_gui.cli.window, hyperplane_gui.ui.launch"'

    SetOutPath "$DOCUMENTS" ; the shortcut's working folder
    CreateShortcut "${SHORTCUT}" "${PYTHON}" "${ARGUMENTS}" "${ICON}"
    Call IdentifyShortcut

    WriteRegStr HKCU "${SUFFIX_KEY}" "" ${FILE_TYPE}
    WriteRegStr HKCU "${TYPE_KEY}" "" "Hyperplane scene"
    WriteRegStr HKCU "${TYPE_KEY}\Application" ApplicationName Hyperplane
    WriteRegStr HKCU "${TYPE_KEY}\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "${TYPE_KEY}\shell\open\command" "" '"${PYTHON}" ${ARGUMENTS} "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Hyperplane
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Hyperplane authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemovePython
    Delete "${SHORTCUT}"
    Delete "${ICON}"
    Delete "$INSTDIR\Licences.txt"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR" ; It stays if the user has put anything in it.

    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${If} $0 == ${FILE_TYPE}
        DeleteRegKey HKCU "${SUFFIX_KEY}"
    ${EndIf}
    DeleteRegKey HKCU "${TYPE_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro AnnounceFileTypes
SectionEnd
