import pytest
from fsrs.scheduler import LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS

from trainer.errors import InputError
from trainer.study import config
from trainer.study.config import Config, config_path, load_config, save_setting

FSRS_5 = (0.4, 1.2, 3.2, 15.7, 7.2, 0.53, 1.5, 0.005, 1.5, 0.12, 1, 1.9, 0.11, 0.3, 2.3, 0.23, 3)
FSRS_5 += (0.52, 0.66)
PASTED = ", ".join(f"{number:.4f}" for number in FSRS_5)


def loaded(text):
    config_path().write_bytes(text.encode())
    return load_config()


def test_a_file_saved_on_windows_is_read():
    text = "\ufeffretention = 0.85\r\n\r\nnew_per_day = '5'\r\n"
    assert loaded(text) == Config(retention=0.85, new_per_day=5)


def test_a_line_copied_from_a_web_page_is_read():
    assert loaded("retention\xa0=\xa00.85") == Config(retention=0.85)


@pytest.mark.parametrize("form", ["[{}]", '"{}"', "{}", "{},  # from Anki"])
def test_parameters_may_be_pasted_from_anki(form):
    line = f"parameters = {form}\nrollover_hour = 5"
    assert loaded(line.format(PASTED)).parameters == (*FSRS_5, 0, 0.5)
    assert loaded(line.format(f"{PASTED}, 0.1, 0.2")).parameters == (*FSRS_5, 0.1, 0.2)


def test_every_fault_is_reported_with_its_line():
    with pytest.raises(InputError) as caught:
        loaded(f"retention = 90\n\nnew_per_dya = 3\nparameters = [{PASTED}, 7, nan]")
    first, second, third = str(caught.value).replace(str(config_path()), "").splitlines()
    assert first == ":1: retention must be a number from 0.7 to 0.99, such as 0.9 for 90%."
    assert second == ":3: unknown setting 'new_per_dya'. Did you mean 'new_per_day'?"
    assert third.startswith(":4: in parameters, number 20 is 7, outside 0 to 0.8; number 21 is nan")


@pytest.mark.parametrize(
    "line", ["retention: 0.9", "retention =", "parameters = [1, 2]", "[study]"]
)
def test_a_line_that_cannot_be_used_is_named(line):
    with pytest.raises(InputError, match=r"config\.toml:2: "):
        loaded(f"new_per_day = 3\n{line}")


def test_saving_a_setting_keeps_the_rest_of_the_file():
    loaded("# mine\nnew_per_day = 3  # few\n")
    save_setting("new_per_day", 7)
    save_setting("theme", "light")
    with pytest.raises(InputError):
        save_setting("new_per_day", -1)
    assert config_path().read_text() == '# mine\nnew_per_day = 7  # few\ntheme = "light"\n'


def test_the_bounds_of_the_parameters_are_those_of_py_fsrs():
    assert (config._LOWEST, config._HIGHEST) == (LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS)
