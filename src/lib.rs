mod dictionary;
mod game;
mod limits;
mod telnet;
#[cfg(test)]
mod testing;
mod text;
