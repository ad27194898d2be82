//! Dates as numbers that keep their order and can be read: 5 March 2021 is 20210305, and at 14:30 it is 20210305.143.

mod parse;

use jiff::civil;

/// The last second of a day, as a fraction.
const END_OF_DAY: f64 = 0.235_959;

/// The date in a cell, whose order of day and month may not be known yet.
///
/// ```
/// use indubi_sheet::{Date, DateOrder};
///
/// let dates = ["05/03/2021", "25/03/2021", "1 April 2021 14:30"].map(|cell| Date::parse(cell).unwrap());
/// let order = DateOrder::of(&dates, None).unwrap();
/// assert_eq!(dates.map(|date| date.number(order)), [Some(20210305.0), Some(20210325.0), Some(20210401.143)]);
/// assert_eq!(dates[0].number(DateOrder::Evident), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    /// The day if the day, the month or the year comes first, where there is such a day.
    readings: [Option<civil::Date>; 3],
    /// As the digits HHMMSS.
    time: u32,
    /// Points part the fields only where the day comes first.
    has_points: bool,
}

/// How the three numbers of a date such as `05/03/21` are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DateOrder {
    /// Day, month, year.
    DayFirst,
    /// Month, day, year.
    MonthFirst,
    /// Year, month, day.
    YearFirst,
    /// No order is needed, as for `2021-03-05` and `5 March 2021`.
    Evident,
}

impl Date {
    /// The one so many seconds after the start of 1970, if its year is from 1 to 9999.
    pub(crate) fn at(seconds: i64) -> Option<Self> {
        let start = civil::date(1970, 1, 1).to_datetime(civil::Time::midnight());
        let moment = start.checked_add(jiff::SignedDuration::from_secs(seconds)).ok().filter(|it| it.year() > 0)?;
        let time = [moment.hour(), moment.minute(), moment.second()].iter().fold(0, |all, &it| 100 * all + it as u32);
        Some(Self { readings: [Some(moment.date()); 3], time, has_points: false })
    }

    /// As in `2021-03-05` and `2021-03-05 14:30:00`, if its order is evident.
    pub(crate) fn spelled(self) -> Option<String> {
        let (day, time) = (self.day(DateOrder::Evident)?, self.time);
        Some(match time {
            0 => day.to_string(),
            _ => format!("{day} {:02}:{:02}:{:02}", time / 10_000, time / 100 % 100, time % 100),
        })
    }

    /// Its number, unless it is no date in this order.
    pub fn number(self, order: DateOrder) -> Option<f64> {
        // One division, so that the number is the one that its digits spell.
        self.day(order).map(|day| (digits(day) * 1e6 + f64::from(self.time)) / 1e6)
    }

    fn day(self, order: DateOrder) -> Option<civil::Date> {
        let [day_first, month_first, year_first] = self.readings;
        match order {
            DateOrder::DayFirst => day_first,
            DateOrder::MonthFirst => month_first,
            DateOrder::YearFirst => year_first,
            DateOrder::Evident => day_first.filter(|_| day_first == month_first && day_first == year_first),
        }
    }
}

impl DateOrder {
    /// The order of a column's dates: the one that a model has `learned` if that fits them all, or else the one that
    /// they show. There is none if they leave it open, or disagree.
    pub fn of(dates: &[Date], learned: Option<Self>) -> Option<Self> {
        let open: Vec<Date> = dates.iter().copied().filter(|date| date.day(Self::Evident).is_none()).collect();
        if let Some(order) = learned.into_iter().chain([Self::Evident]).find(|order| order.fits(&open)) {
            return Some(order);
        }
        let [day_first, month_first, year_first] =
            [Self::DayFirst, Self::MonthFirst, Self::YearFirst].map(|order| order.years_spanned(&open));
        // Days taken for years spread over three decades, so `21-03-05` starts with its year if that spans far fewer.
        let is_narrower = |span: i16| [day_first, month_first].into_iter().flatten().all(|other| 2 * span < other);
        let is_alike = open.iter().all(|date| date.day(Self::DayFirst) == date.day(Self::MonthFirst));
        match (day_first, month_first) {
            _ if year_first.is_some_and(is_narrower) => Some(Self::YearFirst),
            (Some(_), None) => Some(Self::DayFirst),
            (None, Some(_)) => Some(Self::MonthFirst),
            (Some(_), Some(_)) if is_alike || open.iter().all(|date| date.has_points) => Some(Self::DayFirst),
            _ => None,
        }
    }

    /// The name of the setting in which a model says that a column holds dates, and in which order it met them.
    pub fn setting(column: &str) -> String {
        format!("dates_in_{column}")
    }

    /// Its name as the value of that setting.
    pub fn name(self) -> &'static str {
        match self {
            Self::DayFirst => "day_first",
            Self::MonthFirst => "month_first",
            Self::YearFirst => "year_first",
            Self::Evident => "evident",
        }
    }

    /// The order of this name.
    pub fn named(name: &str) -> Option<Self> {
        [Self::DayFirst, Self::MonthFirst, Self::YearFirst, Self::Evident]
            .into_iter()
            .find(|order| order.name() == name)
    }

    fn fits(self, dates: &[Date]) -> bool {
        dates.iter().all(|date| date.day(self).is_some())
    }

    /// How many years the dates touch in this order, if they all exist in it.
    fn years_spanned(self, dates: &[Date]) -> Option<i16> {
        let years = || dates.iter().filter_map(|date| Some(date.day(self)?.year()));
        self.fits(dates).then(|| 1 + years().max().unwrap_or(0) - years().min().unwrap_or(0))
    }
}

/// The first date that is at least `bound`, which may lie between two dates as 20206000 does. If `has_times`, a time of
/// day counts too.
pub fn first_date_from(bound: f64, has_times: bool) -> f64 {
    match last_day_until(bound) {
        Some(day) if bound - digits(day) <= if has_times { END_OF_DAY } else { 0.0 } => bound,
        day => day.and_then(|day| day.tomorrow().ok()).map_or(bound, digits),
    }
}

/// The last date that is at most `bound`. If `has_times`, a time of day counts too.
pub fn last_date_until(bound: f64, has_times: bool) -> f64 {
    last_day_until(bound).map_or(bound, |day| bound.min(digits(day) + if has_times { END_OF_DAY } else { 0.0 }))
}

fn last_day_until(bound: f64) -> Option<civil::Date> {
    let whole = bound as i64;
    let (year, month, day) = (i16::try_from(whole / 10_000).ok()?, (whole / 100 % 100) as i8, (whole % 100) as i8);
    let first = civil::Date::new(year, month.clamp(1, 12), 1).ok()?;
    if month == 0 || (month <= 12 && day == 0) {
        first.yesterday().ok()
    } else if month > 12 || day > first.days_in_month() {
        Some(first.last_of_month())
    } else {
        civil::Date::new(year, month, day).ok()
    }
}

fn digits(day: civil::Date) -> f64 {
    f64::from(day.year()) * 1e4 + f64::from(day.month()) * 1e2 + f64::from(day.day())
}
