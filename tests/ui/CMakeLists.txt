find_package(Qt6 REQUIRED GLOBAL COMPONENTS Test)

spindrift_tests(ui OWN_MAIN spindrift::ui Qt6::Widgets Qt6::Test
                PRECOMPILE <QAction> <QApplication> <QMainWindow>
                PROPERTIES RESOURCE_LOCK display COST 10)
